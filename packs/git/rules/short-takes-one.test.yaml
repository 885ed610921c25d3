examples:
  fires:
    - command: git rev-parse --short HEAD main > ids
      exit: 128
      output: |
        fatal: Needed a single revision
  silent:
    - command: git rev-parse --short nothing
      exit: 128
      output: |
        fatal: Needed a single revision
scenario:
  needs: [git]
  from: repo
  command: git rev-parse --short HEAD main > ids
  fix: git show -s --format=%h HEAD main > ids
  check: |
    grep "$(git rev-parse --short HEAD)" ids
