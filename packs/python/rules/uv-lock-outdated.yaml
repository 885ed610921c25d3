format: 2
id: uv-lock-outdated
tags: [obvious-fix]
when:
  trigger: uv refuses a lock file that no longer matches pyproject.toml
  command: uv
  output: needs to be updated, but
do:
  directive: If you changed the dependencies, run `uv lock` and commit the result. Do not switch to --frozen, which installs the old set without a word, or delete the lock file, which upgrades everything.
  run: uv lock
  if:
    output: ['`--locked` was provided', '`--check` was provided']
    not:
      command:
        - uv --project
        - uv --directory
        - uv --script
        - uv --index
        - uv --index-url
        - uv --default-index
        - uv --resolution
        - uv --exclude-newer
        - uv --no-sources
