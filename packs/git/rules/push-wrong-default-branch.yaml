format: 2
id: push-wrong-default-branch
when:
  trigger: git push to origin names main or master, and the repository has no such branch
  command: git push origin
  output:
    - src refspec main does not match any
    - src refspec master does not match any
do:
  directive: Check `git branch --show-current` and push the branch that exists; if nothing is committed yet, commit first. Do not rename the branch to fit the command.
  because: Renaming leaves the remote with two default branches that drift apart.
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
