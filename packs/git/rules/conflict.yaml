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
  directive: '`git diff --name-only --diff-filter=U` lists what is left, and `git diff --check` finds stray markers. Continue with GIT_EDITOR=true. In a rebase "ours" is the upstream, not your work.'
