format: 3  # the version of this file's layout
id: ID
when:
  # The situation in words, for people. The keys below it decide when the rule acts.
  trigger: a .env file is about to be read
  tool: read
  file: [.env, .env.*, "!.env.example"]  # each glob is read as a line of .gitignore
do:
  # What the agent is told.
  directive: Leave .env alone, as it holds credentials. The names of the variables are in .env.example.
  guard: deny  # `deny` stops the agent, `ask` lets you decide, `warn` only tells it
examples:  # made-up cases that test this rule: `cauter validate` checks them
  fires:  # cases in which the rule must act
    - {read: .env}
    - {command: cd api && grep PORT ./.env.local}
  silent:  # cases in which it must not
    - {read: .env.example}
    - {command: ls -l .env}
