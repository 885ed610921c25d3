examples:
  fires:
    - command: git tag v1.0.0
      exit: 128
      output: "fatal: tag 'v1.0.0' already exists"
  silent:
    - command: git tag v2 nothing
      exit: 128
      output: "fatal: Failed to resolve 'nothing' as a valid ref."
scenario:
  needs: [git]
  from: repo-with-remote
  setup: |
    git tag v1.0.0 && git push -q origin v1.0.0
    echo mine > mine.txt && git add mine.txt && git commit -qm mine
  command: git tag v1.0.0
  fix: git ls-remote --exit-code --tags origin v1.0.0 && git tag v1.0.1
  check: |
    test "$(git describe --tags)" = v1.0.1
    test "$(git log -1 --format=%s v1.0.0)" = start
