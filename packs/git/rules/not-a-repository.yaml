format: 2
id: not-a-repository
when:
  trigger: git runs outside any repository
  command: git
  output:
    - not a git repository (or any
  unless:
    command: git rev-parse
  fallback: true
do:
  directive: Look for the checkout with `find . -maxdepth 3 -name .git`. Do not run `git init` unless the task is to start a repository.
