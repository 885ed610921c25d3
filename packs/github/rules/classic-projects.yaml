format: 2
id: classic-projects
when:
  trigger: an old gh asks GitHub for classic projects, which are gone
  command:
    - gh pr
    - gh issue
  output: Projects (classic) is being deprecated
do:
  directive: This gh asks for a field that GitHub has dropped, so a retry fails too. Read with `--json title,body,comments`; edit with `gh api -X PATCH repos/OWNER/REPO/pulls/N -F body=@FILE` (or issues/N).
