format: 2
id: classic-projects
when:
  trigger: an old gh asks GitHub for classic projects, which are gone
  command:
    - gh pr
    - gh issue
  output: Projects (classic) is being deprecated
do:
  directive: 'This is no mere warning: nothing was read or changed. This gh is too old. To read, name the fields (`--json title,body,comments`); to edit, use `gh api -X PATCH repos/OWNER/REPO/pulls/N -f title=… -F body=@FILE`.'
