examples:
  fires:
    - command: git fetch origin topic
      exit: 128
      output: |
        fatal: couldn't find remote ref topic
  silent:
    - command: git fetch nowhere
      exit: 128
      output: |
        fatal: 'nowhere' does not appear to be a git repository
scenario:
  needs: [git]
  from: [repo-with-remote, local-commit]
  setup: |
    git push -q origin HEAD:refs/pull/7/head
    git clone -q ../origin.git ../review && cd ../review
  command: git fetch origin topic
  fix: git fetch origin pull/7/head
  check: |
    git cat-file -e FETCH_HEAD:mine.txt
