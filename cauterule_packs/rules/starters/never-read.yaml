format: 3
id: ID
when:
  trigger: a .env file is about to be read
  tool: read
  file: [.env, .env.*, "!.env.example"]  # each glob is read as a line of .gitignore
do:
  directive: Leave .env alone, as it holds credentials. The names of the variables are in .env.example.
  guard: deny  # or `ask`, or `warn`
examples:
  fires:  # cases in which the rule must act
    - {read: .env}
    - {command: cd api && grep PORT ./.env.local}
  silent:  # cases in which it must not
    - {read: .env.example}
    - {command: ls -l .env}
