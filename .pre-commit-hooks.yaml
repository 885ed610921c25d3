- id: cauter
  name: check agent rules
  description: Validates the staged rules, config and pins, and replays changed rules against history.
  entry: cauter hooks run pre-commit
  language: python
  always_run: true # a commit that only deletes files names none
  pass_filenames: false
  require_serial: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
