format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: git push is about to run on main, or to main
  command: git push
  if:  # either one
    - branch: main
    - args: ["*[ :+]main", "*[ :+]main *", "*refs/heads/main", "*--all*", "*--mirror*"]
do:
  # What the agent is told.
  directive: Do not push on main. Switch to a new branch, push that, and open a pull request.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {command: git push, given: {branch: main}}
    - {command: "git push origin HEAD:main", given: {branch: topic}}
  silent:  # cases in which it must not
    - {command: git push -u origin topic, given: {branch: topic}}
    - {command: git switch -c topic && git push -u origin topic, given: {branch: main}}
