format: 3
id: linter-old-option
when:
  trigger: golangci-lint 2 is given an option of version 1
  command: golangci-lint
  output:
    - 'unknown flag: --out-format'
    - 'unknown flag: --disable-all'
    - 'unknown flag: --skip-dirs'
do:
  directive: This is version 2. To run one linter alone, write `--enable-only=NAME`; --default=none, the new --disable-all, leaves on those that the config enables. --out-format is now `--output.text.path=stdout` (or json). Folders are skipped in the config.
