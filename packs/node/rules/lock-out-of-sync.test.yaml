examples:
  fires:
    - command: npm ci
      exit: 1
      output: |
        npm error code EUSAGE
        npm error
        npm error `npm ci` can only install packages when your package.json and package-lock.json or npm-shrinkwrap.json are in sync. Please update your lock file with `npm install` before continuing.
        npm error
        npm error Missing: greet@1.0.0 from lock file
        npm error
        npm error Clean install a project
  silent:
    - command: npm ci
      exit: 1
      output: |
        npm error   --install-links
        npm error     When set file: protocol dependencies will be packed and installed as
        npm error
        npm error
        npm error aliases: clean-install, ic, install-clean, isntall-clean
        npm error
        npm error Run "npm help ci" for more info
scenario:
  - name: a dependency was added
    needs: [node, npm]
    from: [offline-package, app-needs-greet]
    setup: |
      echo '{"name": "app", "lockfileVersion": 3, "packages": {"": {}}}' > package-lock.json
    command: npm ci
    check: |
      test -d node_modules/greet
      grep greet package-lock.json
  - name: another folder, and no scripts
    needs: [node, npm]
    from: [offline-package, app-needs-greet]
    setup: |
      echo '{"name": "app", "lockfileVersion": 3, "packages": {"": {}}}' > package-lock.json
      cd ..
    command: npm ci --prefix app --ignore-scripts
    check: |
      test -d app/node_modules/greet
      grep greet app/package-lock.json
      test ! -e package-lock.json
  - name: a stray lock file in a pnpm project
    needs: [node, npm]
    from: [offline-package, app-needs-greet]
    setup: |
      echo '{"name": "app", "lockfileVersion": 3, "packages": {"": {}}}' > package-lock.json
      touch pnpm-lock.yaml
    command: npm ci
    expect: no-fix
