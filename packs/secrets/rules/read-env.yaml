format: 3
id: read-env
when:
  trigger: a file of private settings is about to be read
  tool: read
  file:
    - .env
    - .env.*
    - .dev.vars
    - secrets.y*ml
    - secrets.toml
    - secrets.json
    - credentials.json
    - "*.tfstate"
    - "*.tfstate.backup"
    - "!*.example"
    - "!*.sample"
    - "!*.template"
    - "!*.dist"
    - "!*.defaults"
    - "!*.schema"
    - "!**/.env/*"  # a virtual environment
    - "!**/.github/**"
    - "!/.cauterule/**"
  unless:
    command: [source, ., cp, grep -c, grep -q, grep -l, rg -c, rg -q, rg -l]  # they show no value
do:
  directive: Its values would be sent to the model and kept in the transcript. Read the example file for the names, and let the program load the values itself.
  guard: ask
