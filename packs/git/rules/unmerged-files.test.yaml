examples:
  fires:
    - command: git commit -m Merge
      exit: 128
      output: |
        error: Committing is not possible because you have unmerged files.
        hint: Fix them up in the work tree, and then use 'git add/rm <file>'
        hint: as appropriate to mark resolution and make a commit.
        fatal: Exiting because of an unresolved conflict.
        U   a.txt
    - command: git checkout topic
      exit: 1
      output: |
        error: you need to resolve your current index first
        a.txt: needs merge
    - command: git pull
      exit: 128
      output: |
        error: Pulling is not possible because you have unmerged files.
        hint: Fix them up in the work tree, and then use 'git add/rm <file>'
        hint: as appropriate to mark resolution and make a commit.
        fatal: Exiting because of an unresolved conflict.
    - command: git rebase --continue
      exit: 1
      output: |
        a.txt: needs merge
        You must edit all merge conflicts and then
        mark them as resolved using git add
  silent:
    - command: git merge topic
      exit: 1
      output: |
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        Automatic merge failed; fix conflicts and then commit the result.
scenario:
  needs: [git]
  from: [repo, topic-branch]
  setup: |
    echo main >> a.txt && git commit -qam main
    ! git merge topic
  command: git commit --no-edit
  fix: '{ seq 1 20; echo both; } > a.txt && git add a.txt && git commit --no-edit'
  check: |
    git merge-base --is-ancestor topic HEAD
    ! git grep '<<<<<<<' HEAD
