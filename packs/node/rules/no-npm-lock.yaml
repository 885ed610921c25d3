id: no-npm-lock
when:
  trigger: npm ci finds no package-lock.json
  command: npm ci
  output: can only install with an existing package-lock.json
do:
  directive: 'Look for pnpm-lock.yaml, yarn.lock, bun.lock or a packageManager field, here and in the folders above, and use that tool. Run `npm install` only if there is none: it ignores their pinned versions and adds a second lock file.'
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
unproven: 'The cure needs judgement: which package manager the project uses.'
