examples:
  fires:
    - command: git add .gitignore build
      exit: 1
      output: |
        The following paths are ignored by one of your .gitignore files:
        build
        hint: Use -f if you really want to add them.
        hint: Turn this message off by running
        hint: "git config advice.addIgnoredFile false"
  silent:
    - command: git add nothing
      exit: 128
      output: "fatal: pathspec 'nothing' did not match any files"
scenario:
  needs: [git]
  from: repo
  setup: |
    echo .env > .gitignore && echo KEY=dummy > .env
  command: git add .gitignore .env && git commit -m Settings
  fix: git commit -m Settings
  check: |
    git cat-file -e HEAD:.gitignore
    ! git cat-file -e HEAD:.env
