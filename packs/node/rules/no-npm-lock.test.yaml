examples:
  fires:
    - command: npm ci
      exit: 1
      output: |
        npm error code EUSAGE
        npm error
        npm error The `npm ci` command can only install with an existing package-lock.json or
        npm error npm-shrinkwrap.json with lockfileVersion >= 1. Run an install with npm@5 or
        npm error later to generate a package-lock.json file, then try again.
        npm error
        npm error Clean install a project
  silent:
    - command: npm run build
      exit: 1
      output: |
        npm error Missing script: "build"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
scenario:
  needs: [node, npm, bun]
  from: [offline-package, app-needs-greet]
  setup: |
    bun install --lockfile-only
  command: npm ci
  fix: bun install --frozen-lockfile
  check: |
    test -e node_modules/greet
    test ! -e package-lock.json
