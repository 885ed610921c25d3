examples:
  fires:
    - {command: cd web && npm test, given: &below {cwd: web, env: {}, files: [.git/HEAD, web/package.json]}}
  silent:
    - {command: cd web && npm test, given: {cwd: ., env: {}, files: [.git/HEAD, web/package.json]}}
    - {command: mkdir web && cd web, given: *below}
    - {command: cd web 2>/dev/null || true, given: *below}
    - {command: cd api, given: *below}
scenario:
  - name: the shell is there already
    needs: [git]
    setup: git init -q && mkdir web && cd web
    command: cd web && touch built
    check: test -f "$(git rev-parse --show-toplevel)/web/built"
  - name: there is such a folder here too
    needs: [git]
    setup: git init -q && mkdir -p web/web && cd web
    command: cd web && touch built
    expect: silent
