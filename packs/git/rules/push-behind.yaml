format: 2
id: push-behind
tags: [common, restates-error]
when:
  trigger: git push is rejected because the remote branch has commits that the local one lacks
  command: git push
  output:
    - -> {branch} (fetch first)
    - -> {branch} (non-fast-forward)
do:
  directive: Bring in the remote commits of {branch}, and push again; a forced push deletes them. If you amended or rebased pushed commits, ask first.
  because: A forced push deletes the commits that others added to the remote branch.
  run: git pull --rebase
  if:
    branch: '{branch}'
    any:
      - args: ['', -q, --quiet, --follow-tags]
        upstream: '*/{branch}'
        not: {git: several-remotes}
      - args: [origin, 'origin {branch}', origin HEAD, '-u origin {branch}', -u origin HEAD, '--set-upstream origin {branch}']
        upstream: origin/{branch}
    not: {git: [dirty, local-merges, rewritten, tagged, in-progress]}
