format: 2
id: pathspec-matches-nothing
when:
  trigger: git add or git rm names a path that git cannot find
  command:
    - git add
    - git rm
  output: pathspec '{path}' did not match any files
  fallback: true
do:
  directive: Nothing was staged, not even the other paths. Paths count from the current folder, and a deletion or rename that is staged already needs no adding.
