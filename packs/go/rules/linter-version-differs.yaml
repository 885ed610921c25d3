format: 2
id: linter-version-differs
tags: [restates-error]
when:
  trigger: golangci-lint 2 is given a config of version 1
  output: "can't load config: unsupported version of the configuration"
do:
  directive: 'Nothing was linted: version 2 needs `version: "2"` in its config. Use the version that the project pins, or `golangci-lint migrate -c FILE`. Unless the task is to upgrade, migrate a copy, as CI may need the old form.'
