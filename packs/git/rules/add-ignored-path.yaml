id: add-ignored-path
when:
  trigger: git add refuses a path that is ignored
  command: git add
  output: The following paths are ignored by one of your .gitignore files
do:
  directive: 'The other paths were staged. Leave this one out, or see why it is ignored with `git check-ignore -v PATH` and narrow that pattern. Do not add it with -f as the hint says: ignored files are often secrets or build output.'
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
unproven: 'The cure needs judgement: whether the file belongs in the repository.'
