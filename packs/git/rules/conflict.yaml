id: conflict
tags:
  - common
when:
  trigger: a merge, rebase, cherry-pick or stash pop stops on a conflict
  command:
    - git merge
    - git rebase
    - git pull
    - git cherry-pick
    - git revert
    - git stash
  output: Merge conflict in {path}
do:
  directive: List the files with `git diff --name-only --diff-filter=U`, edit each to keep the intent of both sides, check with `git diff --check`, add them, and continue with GIT_EDITOR=true. Do not take one side wholesale; in a rebase "ours" is the upstream, not your work.
examples:
  fires:
    - command: git merge topic
      exit: 1
      output: |
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        Automatic merge failed; fix conflicts and then commit the result.
    - command: git rebase topic
      exit: 1
      output: |
        Rebasing (1/1)
        Auto-merging a.txt
        CONFLICT (content): Merge conflict in a.txt
        error: could not apply 876c4b2... main
        hint: Resolve all conflicts manually, mark them as resolved with
        hint: "git add/rm <conflicted_files>", then run "git rebase --continue".
        hint: You can instead skip this commit: run "git rebase --skip".
  silent:
    - command: git merge nothing
      exit: 1
      output: 'merge: nothing - not something we can merge'
unproven: 'The cure needs judgement: what the merged text should be.'
