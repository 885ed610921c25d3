examples:
  fires:
    - command: npm run build
      exit: 127
      output: |
        > build
        > greet
        sh: 1: greet: not found
    - command: npm run build --script-shell bash
      exit: 127
      output: |
        > build
        > greet
        bash: line 1: greet: command not found
  silent:
    - command: npm run nothing
      exit: 1
      output: |
        npm error Missing script: "nothing"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
scenario:
  - name: a fresh clone
    needs: [node, npm]
    from: [offline-package, app-needs-greet, greet-lockfile]
    setup: |
      cp package-lock.json ../lock
    command: npm run build
    check: |
      test -f greeted
      test -d node_modules/greet
      cmp package-lock.json ../lock
  - name: a pnpm project
    needs: [node, npm]
    from: offline-npm
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      touch pnpm-lock.yaml
    command: npm run build
    expect: no-fix
  - name: the program is no dependency
    needs: [node, npm]
    from: offline-npm
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      echo '{"lockfileVersion": 3}' > package-lock.json
    command: npm run build
    expect: no-fix
  - name: everything is installed
    needs: [node, npm]
    from: offline-npm
    setup: |
      echo '{"scripts": {"build": "greet"}}' > package.json
      mkdir node_modules
    command: npm run build
    expect: silent
  - name: one workspace is named, and an install for it would leave out the root's tools
    needs: [node, npm]
    from: offline-npm
    setup: |
      mkdir web
      echo '{"workspaces": ["web"]}' > package.json
      echo '{"name": "web", "scripts": {"build": "greet"}}' > web/package.json
      echo '{"packages": {"": {"devDependencies": {"greet": "1"}}}}' > package-lock.json
    command: npm -w web run build
    expect: no-fix
