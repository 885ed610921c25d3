format: 2
id: stash-untracked-file-exists
when:
  trigger: a stash holds an untracked file that exists again
  command:
    - git stash pop
    - git stash apply
  output: '{path} already exists, no checkout'
do:
  directive: "The rest of the stash may be applied already, so do not pop it again. Its copy of the file is `git show 'stash^3:{path}'`: compare the two, and keep the stash until you have."
