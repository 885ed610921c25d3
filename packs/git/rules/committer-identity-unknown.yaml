format: 2
id: committer-identity-unknown
when:
  trigger: a merge, rebase, cherry-pick or tag fails because no name and email are configured
  command:
    - git merge
    - git rebase
    - git pull
    - git cherry-pick
    - git revert
    - git tag
    - git am
  output: Please tell me who you are
do:
  directive: Give an identity for this one command, and for its --continue. The global config, which git suggests, would sign the user's later commits too.
  instead: env GIT_AUTHOR_NAME=Agent GIT_AUTHOR_EMAIL=agent@localhost GIT_COMMITTER_NAME=Agent GIT_COMMITTER_EMAIL=agent@localhost {command}
  if:
    command: [git merge, git pull, git tag]
    not: {git: [in-progress, staged]}
