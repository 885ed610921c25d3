format: 2
id: default-branch-is-main
when:
  trigger: master is named in a repository whose default branch is main
  command: git
  output:
    - pathspec 'master' did not match
    - 'invalid reference: master'
    - ambiguous argument 'master.
    - ambiguous argument 'master'
    - ambiguous argument 'origin/master.
    - ambiguous argument 'origin/master'
    - bad revision 'master'
    - bad revision 'master.
    - bad revision 'origin/master'
    - bad revision 'origin/master.
    - master - not something we can merge
    - invalid upstream 'master'
    - invalid upstream 'origin/master'
    - couldn't find remote ref master
    - master' is not a commit
    - invalid object name 'master'
    - Not a valid object name master
    - Not a valid object name origin/master
  if:
    ref: [refs/heads/main, refs/remotes/origin/main]
    not:
      ref: [refs/heads/master, refs/remotes/origin/master, refs/remotes/upstream/master]
do:
  directive: 'This repository has main and no master: write main wherever you wrote master, also as the base of a pull request. Do not create master, or rename the branch.'
  instead: git switch main
  if:
    command: [git checkout master, git switch master]
    args: [checkout master, switch master]
    line: last
    not: {git: [dirty, worktrees, in-progress]}
