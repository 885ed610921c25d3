format: 3
id: ID
when:
  trigger: git push is about to run on main, or to main
  command: git push
  if:  # either one
    - branch: main
    - args: ["*[ :+]main", "*[ :+]main *", "*refs/heads/main", "*--all*", "*--mirror*"]
do:
  directive: Do not push on main. Switch to a new branch, push that, and open a pull request.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {command: git push, given: {branch: main}}
    - {command: "git push origin HEAD:main", given: {branch: topic}}
  silent:  # cases in which it must not
    - {command: git push -u origin topic, given: {branch: topic}}
    - {command: git switch -c topic && git push -u origin topic, given: {branch: main}}
