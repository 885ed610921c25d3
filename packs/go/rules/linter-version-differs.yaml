format: 2
id: linter-version-differs
when:
  trigger: golangci-lint 2 is given a config of version 1
  output: "can't load config: unsupported version of the configuration"
do:
  directive: Nothing was linted. Use the version that the project pins (its CI, Makefile or mise.toml). Failing that, run `golangci-lint migrate -c COPY` on a copy of the config, and lint with that. Do not migrate the project's own file unasked, which breaks its CI.
