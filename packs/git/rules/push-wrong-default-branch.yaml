format: 2
id: push-wrong-default-branch
tags: [restates-error]
when:
  trigger: git push to origin names main or master, and the repository has no such branch
  command: git push origin
  output:
    - src refspec main does not match any
    - src refspec master does not match any
do:
  directive: Push the branch that `git branch --show-current` names, after a first commit if there is none. Do not rename it to fit the command.
  instead: git push --set-upstream origin HEAD
  if:
    - branch: main
      upstream: origin/main
      args: [master, -u master, --set-upstream master]
      not: {ref: refs/remotes/origin/master}
    - branch: master
      upstream: origin/master
      args: [main, -u main, --set-upstream main]
      not: {ref: refs/remotes/origin/main}
