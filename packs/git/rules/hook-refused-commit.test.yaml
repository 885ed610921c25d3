examples:
  fires:
    - command: git commit -m More
      exit: 1
      output: |
        1 test failed
        husky - pre-commit script failed (code 1)
  silent:
    - command: git commit -m Work | tail
      exit: 0
      output: husky - post-commit script failed (code 1)
    - command: git commit -m More
      exit: 1
      output: |
        nothing to commit, working tree clean
scenario:
  needs: [git, node, husky]
  from: repo
  setup: |
    husky && echo '! git grep --cached TODO a.txt' > .husky/pre-commit
    echo TODO >> a.txt && git add a.txt
  command: git commit -m More
  fix: seq 1 21 > a.txt && git add a.txt && git commit -m More
  check: |
    test "$(git log --format=%s | xargs)" = "More start"
    ! git grep TODO HEAD
