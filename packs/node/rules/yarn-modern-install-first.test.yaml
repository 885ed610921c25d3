examples:
  fires:
    - command: yarn build
      exit: 1
      output: |
        Usage Error: Couldn't find the node_modules state file - running an install might help (findPackageLocation)
        $ yarn run [--inspect] [--inspect-brk] [-T,--top-level] [-B,--binaries-only] [--require #0] <scriptName> ...
    - command: yarn build
      exit: 1
      output: |
        Usage Error: The project in /app/app/package.json doesn't seem to have been installed - running an install there might help
        $ yarn run [--inspect] [--inspect-brk] [-T,--top-level] [-B,--binaries-only] [--require #0] <scriptName> ...
  silent:
    - command: yarn biuld
      exit: 1
      output: |
        Usage Error: Couldn't find a script named "biuld".
        $ yarn run [--inspect] [--inspect-brk] [-T,--top-level] [-B,--binaries-only] [--require #0] <scriptName> ...
scenario:
  - name: node_modules
    needs: [node, yarn4]
    from: [yarn-modern-app, app-needs-greet]
    setup: |
      yarn install --mode=update-lockfile
      cp yarn.lock ../lock
      echo 'nodeLinker: node-modules' > .yarnrc.yml
    command: yarn build
    check: |
      test -f greeted
      cmp yarn.lock ../lock
  - name: Plug'n'Play
    needs: [node, yarn4]
    from: [yarn-modern-app, app-needs-greet]
    setup: |
      yarn install --mode=update-lockfile
      cp yarn.lock ../lock
    command: yarn build
    check: |
      test -f greeted
      cmp yarn.lock ../lock
  - name: a project in another folder
    needs: [node, yarn4]
    from: [yarn-modern-app, app-needs-greet]
    setup: |
      yarn install --mode=update-lockfile
      cp yarn.lock ../lock
      cd ..
    command: yarn --cwd app build
    expect: no-fix
