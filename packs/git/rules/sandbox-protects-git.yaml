format: 3
id: sandbox-protects-git
tags: [restates-error]
when:
  trigger: the agent's sandbox keeps .git read-only
  command: git
  output:
    - '.lock'': Operation not permitted'
    - '.lock'': Read-only file system'
    - 'FETCH_HEAD'': Operation not permitted'
    - 'FETCH_HEAD'': Read-only file system'
do:
  directive: 'No lock is stale: your sandbox keeps .git read-only, as that of Codex does. Ask to run this command outside it. Do not change permissions or work in a copy of the repository.'
unproven: Only an agent's own sandbox refuses this, and only a person lifts it.
