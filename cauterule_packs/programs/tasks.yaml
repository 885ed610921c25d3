# Where projects define their tasks, and the names under which one check goes.

# By the command that starts a task: each file, with the keys that lead to the tasks in it.
files:
  npm run: {package.json: scripts}
  composer run: {composer.json: scripts}
  deno task: {deno.json: tasks, deno.jsonc: tasks}
  mise run: {mise.toml: tasks, .mise.toml: tasks}
  poe: {pyproject.toml: tool poe tasks}
  task: {Taskfile.y*ml: tasks}
  melos run: {melos.yaml: scripts, pubspec.yaml: melos scripts}
  make: {'*[Mm]akefile': '', '*.mk': '', '*/*.mk': ''}
  just: {'*[Jj]ustfile': ''}
scripts: '*.sh script/* bin/* [Ss]cripts/* hack/*.sh tools/*.sh ci/*.sh dev/*.sh'
# In a task, these hold its commands and the names of the tasks that it starts.
keys: deps depends dependencies task ref run cmd cmds command shell steps sequence exec
# What stands for one another at the start of a command. What follows a `>` does that work and more.
same:
  - npm run|pnpm run|yarn run|bun run|turbo run|turbo|pnpm turbo run|pnpm turbo|yarn turbo run|nr|node
  - biome lint > biome check|biome ci
  - biome format > biome check|biome ci
  - biome check|biome ci
  - cargo|cargo +nightly|cargo +stable
  - cargo check > cargo clippy|cargo build|cargo test
  - cargo test|cargo nextest run
  - dart analyze|flutter analyze
  - go build > go install|go test|go vet
  - go fmt|gofmt > gofumpt|goimports|golangci-lint fmt
  - go test|gotestsum
  - make|gmake
  - tsc > vue-tsc|tsgo
  - composer run|composer run-script|composer
  - golangci-lint run|go tool golangci-lint run
  - gradle|gradlew
  - melos run|melos|dart run melos run|dart run melos
  - mise run|mise r|mise
  - mvn|mvnw
  - pre-commit run|prek run|prek
  - swiftlint lint|swiftlint
  - vitest run|vitest
# A command with such a word in its name prepares, starts or ships something, and checks nothing.
no_check:
  - install|setup|deps|tools|sync|clean|update|changeset|deploy|release|publish
  - dev|start|restart|serve|watch|launch|open|bench|and run|run sh
# These options pick what is checked, so they make it another check.
picking: --?(?:tags|config|project|features)[= ]\S+
# The command that runs all of a project's tests, and the files in its root that show it. Tasks named `test` count too.
test_commands:
  pytest: pytest.ini conftest.py test_*.py test*/test_*.py test*/*/test_*.py
  go test ./...: go.mod
  cargo test: Cargo.toml
  ./mvnw test: mvnw
  mvn test: pom.xml
  ./gradlew test: gradlew
  gradle test: build.gradle*
  dotnet test: '*.sln *.slnx *.csproj'
  bundle exec rspec: .rspec
  mix test: mix.exs
  swift test: Package.swift
# What starts the scripts of package.json in the place of npm.
package_managers: {pnpm: pnpm-lock.yaml, yarn: yarn.lock, bun: bun.lock*}
