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
- id: cauter-check
  name: check the team's policies
  description: Applies the project's policies to what is staged.
  entry: cauter check --staged
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
- id: cauter-check-message
  name: check the team's policies, with the message
  description: The same, with the policies on a commit's message. Use it in the place of cauter-check.
  entry: cauter check --staged --message-file
  language: python
  always_run: true
  require_serial: true
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
