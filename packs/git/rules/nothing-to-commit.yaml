id: nothing-to-commit
when:
  trigger: git commit finds a clean tree
  command: git commit
  output: nothing to commit, working tree clean
do:
  directive: 'See `git log -1 --stat`: the change may be committed already. If not, it was written in another folder or to an ignored path (`git status --ignored`). Do not make an empty commit.'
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
unproven: 'The cure needs judgement: where the expected change went.'
