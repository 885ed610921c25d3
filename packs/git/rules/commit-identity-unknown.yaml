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
  directive: "Give an identity for this one command: the one that the task names, or else a plain agent identity. Do not write it to the global config as git suggests, and do not borrow a person's name from the log."
  because: A stored identity would sign the user's own later commits.
  instead: git -c user.name=Agent -c user.email=agent@localhost commit {args}
  if:
    not: {command: [git tag, git merge, git pull, git rebase, git cherry-pick]}
