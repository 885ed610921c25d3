examples:
  fires:
    - command: npm install
      exit: 243
      output: |
        npm error errno -13
        npm error
        npm error Your cache folder contains root-owned files, due to a bug in previous versions of npm which has since been addressed.
        npm error
        npm error To permanently fix this problem, please run:
  silent:
    - command: npm install
      exit: 243
      output: |
        npm error code EACCES
        npm error syscall mkdir
        npm error path /app/app/node_modules
        npm error errno -13
scenario:
  - name: a closed home
    needs: [node, npm]
    from: [offline-package, app-needs-greet]
    setup: |
      mkdir -m 555 ~/.npm
    command: npm install
    check: |
      test -d node_modules/greet
      test ! -w ~/.npm
  - name: the line names its own cache
    needs: [node, npm]
    from: [offline-package, app-needs-greet]
    setup: |
      mkdir -m 555 ~/.npm
    command: npm install --cache ~/.npm
    expect: no-fix
