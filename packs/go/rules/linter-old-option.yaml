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
  directive: This is version 2. --disable-all is now `--default=none`, and --out-format is `--output.text.path=stdout` or `--output.json.path=stdout`. Folders are skipped in the config.
