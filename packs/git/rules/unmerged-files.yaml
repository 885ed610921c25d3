id: unmerged-files
when:
  trigger: git refuses to go on while files are still in conflict
  command: git
  output:
    - not possible because you have unmerged files
    - you need to resolve your current index first
    - You must edit all merge conflicts
do:
  directive: '`git status` names the operation under way and its files. Resolve and add each, or abort that operation. Do not add the files unread: git accepts conflict markers as content.'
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
unproven: 'The cure needs judgement: what the merged text should be.'
