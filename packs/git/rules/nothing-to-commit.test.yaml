examples:
  fires:
    - command: git commit -m "Add more"
      exit: 1
      output: |
        On branch main
        nothing to commit, working tree clean
  silent:
    - command: git commit -m More
      exit: 1
      output: |
        On branch main
        Changes not staged for commit:
          (use "git add <file>..." to update what will be committed)
          (use "git restore <file>..." to discard changes in working directory)
            modified:   a.txt
        no changes added to commit (use "git add" and/or "git commit -a")
scenario:
  needs: [git]
  from: [repo-with-remote, local-commit]
  command: git commit -m mine && git push
  fix: git push
  check: |
    git -C ../origin.git cat-file -e main:mine.txt
    test "$(git log --format=%s | xargs)" = "mine start"
