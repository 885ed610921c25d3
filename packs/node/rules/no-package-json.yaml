id: no-package-json
when:
  trigger: npm runs outside any package
  command: npm
  output: Could not read package.json
do:
  directive: Find the package with `find . -maxdepth 3 -name package.json -not -path "*/node_modules/*"`, and pass its folder as --prefix. Do not run `npm init` here, which starts a second, empty project.
examples:
  fires:
    - command: npm run build
      exit: 254
      output: |
        npm error code ENOENT
        npm error syscall open
        npm error path /app/package.json
        npm error errno -2
        npm error enoent Could not read package.json: Error: ENOENT: no such file or directory, open '/app/package.json'
        npm error enoent This is related to npm not being able to find a file.
        npm error enoent
  silent:
    - command: npm run build
      exit: 1
      output: |
        npm error Missing script: "build"
        npm error
        npm error To see a list of scripts, run:
        npm error   npm run
unproven: 'The cure needs judgement: which package was meant.'
