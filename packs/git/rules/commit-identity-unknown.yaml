format: 2
id: commit-identity-unknown
tags:
  - common
when:
  trigger: git commit fails because no name and email are configured
  command: git commit
  output:
    - Please tell me who you are
    - unable to auto-detect email address
do:
  directive: Give an identity for this one command. The global config, which git suggests, would sign the user's later commits too.
  instead: git -c user.name=Agent -c user.email=agent@localhost commit {args}
  if:
    not: {command: [git tag, git merge, git pull, git rebase, git cherry-pick]}
