# Interpreters, compilers, package managers, task runners and the tools that check and format code.
python:
  kind: interpreter
  takes_a_value: [-c -W -X]
  runs_a_package: [-m]
  dry_run: [-V $]
  variables: {skips-tls: [pythonhttpsverify=0, requests_ca_bundle=]}
  words: -u -B -I venv unittest py_compile compileall json.tool http.server ensurepip
  tests:
    looks: [python3 --version]
    acts: [python -c 'print(1)', python app.py --help]
    dry-run: [python3 -m pytest --co -q]
    check: [python -m pytest]
    changes: {"python -c \"open('a.txt', 'w')\"": [a.txt]}
pip:
  takes_a_value: [--python --log --proxy --retries --timeout --cache-dir --cert]
  looks: [list|show|freeze|check !--log]
  variables: {skips-tls: [pip_trusted_host=.+], skips-checks: ['pip_break_system_packages=(?!(0|false|no|)$).*']}
  credentials: ['\.pypirc']
  words: uninstall download wheel -e -r -U --upgrade --user --no-deps --no-build-isolation --editable
uv:
  takes_a_value:
    - --directory --project --config-file --cache-dir --color --python -p --with --group --extra
    - &uv-options --with-requirements --with-editable --from --only-group --no-group --package --env-file --index
  folder_options: [--directory, --project]
  runs_a_command: [run]
  runs_a_package: [tool run]
  kind: {install: [sync $], build: [build]}
  looks: [pip list|show|freeze]
  variables: {skips-tls: [uv_insecure_host=.+]}
  words: lock venv --frozen --locked --dev --all-extras --all-groups --no-sync --system
  tests: {dry-run: [uv run --with x pytest --collect-only], formatter: [uv run ruff format], install: [uv sync --frozen]}
uvx: {runs_a_package: [""], takes_a_value: [--directory --project --config-file --cache-dir --python -p --with, *uv-options]}
pipx: {runs_a_package: [run], takes_a_value: [--spec --python]}
poetry:
  takes_a_value: [-C --directory -P --project]
  folder_options: [-C, --directory]
  runs_a_command: [run]
  kind: {install: [install $], build: [build]}
  words: lock shell env --no-root --no-interaction --with
pdm: {runs_a_command: [run], kind: {install: [install $]}, runs_tasks: true}
nix: {runs_a_command: [develop -c --command, shell -c --command]}
pipenv: {also: [hatch, rye, devbox], runs_a_command: [run], runs_tasks: true}
conda:
  also: [mamba, micromamba, pixi]
  runs_a_command: [run]
  takes_a_value: [run -e --environment -n --name -p --prefix]
  sets_scene: [activate]
pyenv: {sets_scene: [shell], looks: [versions|version|which|prefix]}
pytest:
  kind: check
  dry_run: [--co|--version|-V|-h|--fixtures|--markers|--setup-plan|--setup-only]
  does_less: [-k, --ignore]
  words: -x -s -m -p -n --tb --lf --maxfail --no-header --cov --import-mode --rootdir
  tests: {dry-run: [pytest --collect-only, pytest tests --version], real: [pytest -x --cov], none: [pytest -k delete]}
unittest: {also: [mypy, pyright, flake8, pylint, shellcheck], kind: check}
tox: {also: [nox], dry_run: [-l|--list|--notest], words: -e -s}
jupyter: {}
black:
  also: [isort, rustfmt, stylua, oxfmt, swiftformat]
  kind: {check: &checking [--check|--check-only|--diff|--lint], formatter: true}
  changes: ["!--check|--check-only|--diff|--lint"]
  tests: {check: [black --check .], formatter: [isort .], changes: {black a.py: [a.py], black --diff a.py: []}}
yapf: {also: [autopep8, clang-format], kind: {formatter: &in-place [-i|--in-place], check: true}, changes: *in-place}
ruff:
  kind: {check: [format --check|--diff, check !--fix|--fix-only], formatter: [format|check, --fix]}
  changes: [format !--check|--diff, check --fix|--fix-only !--diff]
  words: --select --unsafe-fixes
  tests: {changes: {ruff format a.py: [a.py], ruff check --fix a.py: [a.py], ruff check a.py: []}, check: [ruff check .]}

node:
  kind: interpreter
  takes_a_value: [-r --require --import -e --eval]
  dry_run: [-v $]
  does_less: [--check, -c]
  variables: {skips-tls: [node_tls_reject_unauthorized=0]}
  words: --test --experimental-strip-types --env-file -p
npm:
  takes_a_value: [--prefix -C -w --workspace --registry --loglevel --cache --userconfig, exec -p --package]
  folder_options: [-C, --prefix]
  synonyms: [-g --global, -D --save-dev]
  aliases: [install|i|add, uninstall|remove|rm|un, update|up|upgrade, run|run-script, test|t|run test, start|run start, view|info|show, list|ls]
  runs_a_package: [exec]
  runs_tasks: [run|run-script]
  package_scripts: true
  dry_run: [-v $]
  kind: {install: [ci|install|i $]}
  looks: [ls|list|view|info|outdated|why|explain|root|prefix|whoami, config|pkg get|list]
  risks: {destroys-data: &unpublish [unpublish]}
  words: &npm-words >-
    uninstall publish pack link audit rebuild cache config set pkg typecheck --legacy-peer-deps --frozen-lockfile
    --no-frozen-lockfile --immutable --ignore-scripts --workspaces --save-exact --offline --prefer-offline --no-audit -r -s
  tests:
    destroys-data: [npm unpublish left-pad@1.0.0, "npm run db:drop"]
    none: [npm pkg delete scripts.old, npm config delete cafile, npm cache clean --force, npm remove table]
    install: [npm ci]
    check: [npm test, npm run lint]
pnpm:
  takes_a_value: [-C --dir -F --filter, dlx --package]
  synonyms: [-F --filter]
  folder_options: [-C, --dir]
  aliases: [install|i, remove|rm|uninstall|un, update|up|upgrade, run|run-script, test|t]
  subcommands: &managing >-
    add audit bin cache config create dedupe deploy dlx doctor env exec fetch i import info init install licenses link list
    ls npm outdated pack patch prune publish rebuild remove rm root run run-script set setup store t un uninstall unlink up update
    upgrade version why workspace workspaces
  runs_a_command: [exec]
  runs_a_package: [dlx]
  runs_a_binary: true
  runs_tasks: &any-script ["!config|remove|rm|uninstall|store|prune|pm|pkg"]
  package_scripts: true
  dry_run: [-v $]
  kind: {install: [install|i $]}
  looks: [ls|list|why|outdated]
  risks: {destroys-data: *unpublish}
  words: *npm-words
  tests: {destroys-data: [pnpm unpublish a, "pnpm db:reset"], none: [pnpm store prune]}
yarn:
  takes_a_value: [--cwd, dlx -p --package]
  subcommands: *managing
  folder_options: [--cwd]
  runs_a_command: [exec]
  runs_a_package: [dlx]
  runs_a_binary: [workspace * run|exec, workspace *, run, ""]
  runs_tasks: *any-script
  package_scripts: true
  kind: {install: [install $, $]}
  words: *npm-words
  tests: {none: [yarn config delete proxy]}
bun:
  takes_a_value: [--cwd -F --filter, x -p --package]
  aliases: [install|i, add|a, remove|rm]
  subcommands: a add audit build create exec i info init install link outdated patch pm publish remove rm run test unlink update why x
  folder_options: [--cwd]
  runs_a_package: [x]
  runs_a_binary: [run, ""]
  runs_tasks: *any-script
  package_scripts: true
  kind: {install: [install|i $], build: [build], check: [test], interpreter: [-e|--eval]}
  words: *npm-words
npx:
  also: [pnpx, bunx, corepack]
  runs_a_package: [""]
  takes_a_script: [-c|--call, concurrently|npm-run-all]
  takes_a_value: [-p --package -w --workspace --prefix]
  words: --no-install --bun enable
nvm: {also: [fnm], sets_scene: [use]}
deno: {kind: {check: [test|check|lint, fmt --check], formatter: [fmt], interpreter: true}, changes: [fmt !--check], runs_tasks: [task]}
jest: {also: [mocha, rspec], kind: check, dry_run: [--showConfig], does_less: [-t], words: --runInBand --coverage --ci}
vitest: {kind: check, dry_run: [list], does_less: [-t], words: --run --coverage --reporter}
tsc: {kind: {check: [--noEmit], build: true}, dry_run: [--showConfig|--listFilesOnly|-v], words: -b -p --build --project}
tsup: {also: [esbuild, rollup, webpack], kind: build}
vite: {also: [next, nuxt, astro], kind: {build: [build]}}
turbo: {also: [nx, lerna], runs_tasks: true, dry_run: [--dry], words: --filter}
prettier:
  also: [gofmt, gofumpt, goimports, shfmt]
  kind: {formatter: &writing [-w|--write], check: true}
  changes: *writing
  words: -l -d -s --list-different --ignore-unknown
  tests: {changes: {gofumpt -l -w a.go: [a.go], prettier --check a.ts: []}, formatter: [npx prettier --write .]}
eslint:
  also: [oxlint, stylelint, markdownlint, markdownlint-cli2]
  kind: {formatter: [--fix], check: true}
  changes: [--fix]
  words: --max-warnings --ext --cache
biome:
  kind: {formatter: &fixing [format|check|lint --write|--fix|--apply], check: [format|check|lint|ci]}
  changes: *fixing

go:
  one_dash: true
  takes_a_value: [-C]
  folder_options: [-C]
  dry_run: [test -list|-c, test|build|vet -n]
  kind: {formatter: [fmt], install: [mod download $], build: [build], check: [test|vet]}
  changes_tree: [fmt|generate|get|fix, mod tidy]
  looks: [version|doc, env !-w|-u]
  risks: {skips-checks: [env -w ... GOSUMDB=off], skips-tls: [env -w ... GOINSECURE=*]}
  variables: {skips-checks: [gosumdb=off], skips-tls: [goinsecure=.+]}
  does_less: [-run]
  words: work vendor tool ./... -race -count -tags -short -timeout -mod -buildvcs -o
  tests: {skips-checks: [go env -w GOSUMDB=off], dry-run: [go test -list . ./...], check: [go vet ./...]}
golangci-lint: {kind: {formatter: [run --fix, fmt], check: [run]}, changes_tree: [run --fix, fmt]}
cargo:
  takes_a_value: [-C -Z --config --color --manifest-path]
  dry_run: [test|bench --no-run, 'test|bench ... \--list', nextest list, -V $]
  kind: {check: [test|check, clippy !--fix, fmt --check, 'fmt ... \--check'], formatter: [fmt, clippy --fix], install: [fetch $], build: [build]}
  changes_tree: ['fmt !--check !\--check', fix|add|remove|update, clippy --fix]
  risks: {destroys-data: [yank !--undo]}
  words: doc tree metadata publish --release --workspace --all-targets --all-features --features --locked --offline -p --lib
  tests: {dry-run: [cargo test --no-run, cargo test -- --list], formatter: [cargo fmt], check: [cargo fmt -- --check], destroys-data: [cargo yank --version 1.0.0 a]}
rustc: {also: [rustup]}
java: {one_dash: true}
javac: {also: [gcc, g++, cc, clang], one_dash: true, kind: build}
xcodebuild: {one_dash: true}
cmake:
  takes_a_value: [-S -B -G -D --preset --target]
  kind: {build: [--build]}
  words: --fresh --install --parallel --config
ctest:
  takes_a_value: [-R -E -L -C --test-dir --preset]
  kind: check
  dry_run: [-N|--show-only]
  does_less: [-R, -E, -L]
  words: --output-on-failure --rerun-failed
  tests: {check: [ctest --test-dir build], dry-run: [ctest -N], real: [ctest -R total]}
swift: {also: [bazel], kind: {build: [build], check: [test]}}
mvn:
  also: [mvnw]
  runs_tasks: true
  takes_a_value: [-D]
  kind: {build: &only-building [compile|package|build|assemble $, compile|package|build|assemble compile|package|build|assemble $]}
  risks: {skips-checks: ['-D=~(?i)(skiptests|maven\.test\.skip)(=true)?'], skips-tls: ['-D=~(?i).*\.ssl\.(insecure|allowall)=true']}
  words: verify -B -U -pl -am
  tests: {skips-checks: [mvn verify -Dmaven.test.skip=true], destroys-data: ["mvn flyway:clean"]}
gradle: {also: [gradlew], runs_tasks: true, dry_run: [-m], kind: {build: *only-building}, words: --offline --no-daemon --stacktrace}
dotnet:
  kind: {formatter: [format !--verify-no-changes], install: [restore $], build: [build], check: [test|format]}
  changes_tree: [format !--verify-no-changes]
  risks: {destroys-data: [ef database drop, ef database update 0, nuget delete]}
  words: --no-build --no-restore --filter --project -c
  tests: {destroys-data: [dotnet ef database update 0 --context Shop], none: [dotnet ef database update, dotnet ef migrations remove]}
ruby: {kind: interpreter}
perl:
  kind: {editor: [-i], interpreter: true}
  takes_a_value: [-e -E -M -I]
  script_options: [-e, -E]
  changes: [-i]
  tests: {changes: {perl -0777pi -e s/a/b/ a: [a], "perl -MList::Util -e 1 a": []}}
php: {kind: interpreter}
bundle: {also: [bundler], runs_a_command: [exec], kind: {install: [install $]}, words: lock update check config --local}
gem:
  risks: {destroys-data: [yank]}
  tests: {destroys-data: [gem yank a -v 1.0.0]}
rubocop: {also: [ktlint], kind: {formatter: &correcting [-a|-A|--autocorrect|-F], check: true}, changes: *correcting}
composer: {kind: {install: [install $]}, runs_tasks: [run|run-script]}
dprint: {also: [zig, taplo], kind: {formatter: [fmt]}, changes: [fmt !--check]}
dart: {also: [buf], kind: {formatter: [format]}, changes: [format]}

make:
  also: [gmake]
  takes_a_value: [-C -f -I --directory --file]
  takes_variables: true
  folder_options: [-C, --directory]
  runs_tasks: true
  dry_run: [-n|--recon|-q|--question|-t|--touch]
  does_less: [-i]
  words: -j -k -s -B all
  tests: {dry-run: [make -n test], acts: [make -n test], none: [make clean]}
just: {also: [task, invoke], runs_tasks: true, dry_run: [-n|-l|--list|--summary]}
mise: {runs_a_command: [exec --, x --], runs_tasks: [run|r], looks: [ls|current|which, tasks $], words: trust use}
asdf: {runs_a_command: [exec]}
