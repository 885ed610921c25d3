id: venv-needs-ensurepip
tags: [restates-error]
when:
  trigger: python -m venv fails because Debian's python3-venv is not installed
  command: python -m venv
  output: ensurepip is not available
do:
  directive: 'Run `apt-get update && apt-get install -y python3-venv`, then the same command again; `uv venv` needs neither. Do not use the folder that this attempt left: it has no pip and no activate script.'
unproven: It takes a Debian without python3-venv, which other scenarios need.
