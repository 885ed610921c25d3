format: 2
id: poetry-shell-removed
when:
  trigger: Poetry 2 has no shell command
  command: poetry shell
  output: the shell command is not installed by default
do:
  directive: Put `poetry run` in front of each command. Do not install the plugin, which needs a terminal; and `poetry env activate`, which the message offers, only prints a line and activates nothing.
