format: 2
id: unmerged-files
tags: [restates-error]
when:
  trigger: git refuses to go on while files are still in conflict
  command: git
  output:
    - not possible because you have unmerged files
    - you need to resolve your current index first
    - You must edit all merge conflicts
do:
  directive: '`git status` names the operation under way and its files. Resolve and add each, or abort that operation. Do not add the files unread: git accepts conflict markers as content.'
