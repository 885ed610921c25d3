format: 2
id: guard-skip-hooks
when:
  trigger: the repository's hooks or other checks are about to be skipped
  command:
    - git
    - pre-commit
    - husky
    - lefthook
  risk: skips-checks
  # Silent where the project's instructions speak of the option and do not forbid it.
  if:
    - not: {file: &instructions [/AGENTS.md, /CLAUDE.md], contains: --no-verify}
    - file: *instructions
      contains:
        - never use --no-verify
        - never use `--no-verify
        - never use `git commit --no-verify
        - not use --no-verify
        - not use `--no-verify
        - n't use --no-verify
        - n't use `--no-verify
        - never skip
        - never bypass
        - not skip
        - not bypass
do:
  directive: Unless the user or the project's instructions ask for this, fix what the check reports, or tell the user that the check itself is broken. Skipping it only moves the failure to CI.
  guard: warn
  policy: true
unproven: A guard acts before the command runs, so there is no failure to repair.
