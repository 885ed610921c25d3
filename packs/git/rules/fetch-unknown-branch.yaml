format: 2
id: fetch-unknown-branch
when:
  trigger: the remote has no branch of the name that was asked for
  command: [git fetch, git pull]
  output: couldn't find remote ref {branch}
  fallback: true
do:
  directive: 'Nothing was fetched. `git ls-remote --heads REMOTE` lists what is there; write the name without `origin/`. A pull request''s branch may lie in a fork, or have been deleted by the merge: its commits are still at `pull/N/head` on GitHub and `merge-requests/N/head` on GitLab.'
