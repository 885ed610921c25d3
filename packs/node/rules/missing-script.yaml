id: missing-script
tags:
  - common
when:
  trigger: package.json has no script of that name
  command: npm
  output: 'Missing script: '
do:
  directive: List the scripts with `npm run`; in a monorepo add `-w PACKAGE` or change to that package. The CI configuration shows what the project really runs. Do not add a script to make the command pass.
examples:
  fires:
    - command: npm test
      exit: 1
      output: |
        npm error Missing script: "test"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
    - command: npm run lint
      exit: 1
      output: |
        npm error Missing script: "lint"
        npm error
        npm error Did you mean this?
        npm error   npm link # Symlink a package folder
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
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
unproven: 'The cure needs judgement: which script was meant.'
