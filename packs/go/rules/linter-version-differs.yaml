format: 2
id: linter-version-differs
tags: [restates-error]
when:
  trigger: golangci-lint 2 is given a config of version 1
  output: "can't load config: unsupported version of the configuration"
do:
  directive: Nothing was linted. Use the version that the project pins, or lint with a copy of the config after `golangci-lint migrate -c COPY`. Migrating the project's own breaks its CI.
