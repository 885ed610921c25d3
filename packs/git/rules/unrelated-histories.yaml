format: 2
id: unrelated-histories
tags: [restates-error]
when:
  trigger: a merge or pull finds no common ancestor
  command:
    - git merge
    - git pull
  output: refusing to merge unrelated histories
do:
  directive: 'In a shallow clone the common ancestor is only missing: fetch the rest. --allow-unrelated-histories makes every differing file a conflict.'
  run: git fetch --unshallow
  if:
    git: shallow
    remote: origin
    not: {git: several-remotes}
