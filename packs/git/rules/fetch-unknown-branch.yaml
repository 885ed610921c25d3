format: 2
id: fetch-unknown-branch
when:
  trigger: the remote has no branch of the name that was asked for
  command: [git fetch, git pull]
  output: couldn't find remote ref {branch}
  fallback: true
do:
  directive: 'Write the name without `origin/`. A pull request''s branch may be in a fork or deleted; its commits are still at `pull/N/head` (GitLab: `merge-requests/N/head`).'
