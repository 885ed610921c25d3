format: 2
id: default-branch-is-master
when:
  trigger: main is named in a repository whose default branch is master
  command: git
  output:
    - pathspec 'main' did not match
    - 'invalid reference: main'
    - ambiguous argument 'main.
    - ambiguous argument 'main'
    - ambiguous argument 'origin/main.
    - ambiguous argument 'origin/main'
    - bad revision 'main'
    - bad revision 'main.
    - bad revision 'origin/main'
    - bad revision 'origin/main.
    - main - not something we can merge
    - invalid upstream 'main'
    - invalid upstream 'origin/main'
    - couldn't find remote ref main
    - main' is not a commit
    - invalid object name 'main'
    - Not a valid object name main
    - Not a valid object name origin/main
  if:
    ref: [refs/heads/master, refs/remotes/origin/master]
    not:
      ref: [refs/heads/main, refs/remotes/origin/main, refs/remotes/upstream/main]
do:
  directive: 'This repository has master and no main: write master wherever you wrote main, also as the base of a pull request. Do not create main, or rename the branch.'
  instead: git switch master
  if:
    command: [git checkout main, git switch main]
    args: [checkout main, switch main]
    line: last
    not: {git: [dirty, worktrees, in-progress]}
