format: 2
id: conflict
tags: [common, restates-error]
when:
  trigger: a merge, rebase, cherry-pick or stash pop stops on a conflict
  command:
    - git merge
    - git rebase
    - git pull
    - git cherry-pick
    - git revert
  output: Merge conflict in {path}
  unless:
    output: The stash entry is kept
do:
  directive: List the files with `git diff --name-only --diff-filter=U`, edit each to keep the intent of both sides, check with `git diff --check`, add them, and continue with GIT_EDITOR=true. Do not take one side wholesale; in a rebase "ours" is the upstream, not your work.
