format: 2
id: hook-changed-files
tags: [common, restates-error]
when:
  trigger: a commit is refused because a hook reformatted its files
  command: git commit
  output:
    - files were modified by this hook
    - file reformatted
    - files reformatted
do:
  directive: 'No commit was made, and the hook''s changes are not staged: add the same files and repeat. --amend would change the commit before yours.'
  run: git update-index --again :/
  if:
    git: unstaged
    output: files were modified by this hook
    not:
      output: [Unstaged files detected, Stashing unstaged, Unstaged changes detected]
