format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: pip is about to run in a project that uses uv
  command: pip
  unless: {command: [pip download, pip wheel, pip config, pip cache, pip index, pip --version, pip -V]}  # uv has none
do:
  # What the agent is told.
  directive: Use `uv pip`, not `pip`.
  instead: uv pip {args}
  guard: fix  # it runs in the place of the command; or `deny`, `ask`, `warn`
  policy: true
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {command: pip install requests}
    - {command: python3 -m pip install requests}
  silent:  # cases in which it must not
    - {command: uv pip install requests}
    - {command: pip download requests}
