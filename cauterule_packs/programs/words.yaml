# The words by which a command that no entry describes says what it does.
destroying: destroy nuke wipe terminate undefine
deleting: delete drop purge erase unregister
removing: rm rb del remove reset clean clear prune flush flushall flushdb sqlflush truncate forget uninstall teardown deletion
# With one of these, any verb of removal counts.
data: db database databases schema table tables volume volumes bucket buckets cluster queue topic flyway
# With one of these, the verbs of deleting count, for a program that is installed.
resources: >-
  server servers instance instances vm machine droplet app apps project projects site service deployment stack env
  environment namespace index collection repo repository secret secrets snapshot snapshots backup backups domain zone record
  function user users account org disk data dataset workspace
# With one of these, the verb is only talked about, or what goes can be made again.
sparing: g logs help install add create new generate makemigrations list get describe show plan test cache caches
# A script of the project with one of these in its name is read, to see what it runs.
cleaning: clean cleanup distclean clobber reset nuke wipe purge drop destroy fresh teardown undo delete remove
# After one of these, a program's name is the thing talked about, and is not run.
naming: install uninstall reinstall add remove upgrade update info search show help i
# As a subcommand, they look something up.
looking: list ls show info view version help rev-parse ls-files tasks status
# A command with one of these among its first words can run again without harm.
repeatable: build compile install ci fetch fmt format typecheck
# They lead to one more subcommand.
leading: run exec x dlx compose mod tool pip
# Programs that a rule's trigger may name. None is an English word that it might use in its everyday sense.
tools: >-
  ansible apk apt apt-get aws az bazel brew bun bundler cargo chmod chown clang cmake composer conda curl deno dnf
  docker dotnet eslint gcc gcloud gh git gradle helm java javac jest jupyter kubectl mvn mypy mysql node npm npx
  perl php pip pipx pnpm podman poetry prettier psql pytest python rsync ruby ruff rustc scp ssh systemctl tar
  terraform tox tsc uv vitest wget yarn
# Subcommands that it may name after one.
tasks: >-
  add am apply bisect build checkout cherry-pick ci clone commit compose config delete deploy destroy exec fetch
  init install login merge plan publish pull push rebase remove reset restore revert rollout run stash submodule
  switch sync tag uninstall update upgrade worktree
# The programs of one toolchain. A fix is committed unattended only if it is of the failing command's.
node-tools: node npm npx pnpm pnpx yarn bun bunx corepack tsc tsx ts-node tsup vite vitest jest mocha next nuxt astro turbo
  webpack rollup esbuild eslint prettier biome oxlint oxfmt stylelint prisma playwright
python-tools: python pip uv uvx poetry pdm pipenv hatch tox nox pytest unittest mypy pyright ruff black isort flake8 pylint
go-tools: go gofmt gofumpt goimports golangci-lint
rust-tools: cargo rustc rustfmt
ruby-tools: ruby bundle rake rails rspec rubocop
php-tools: php composer phpunit
java-tools: java javac mvn mvnw gradle gradlew ktlint
c-tools: cc gcc g++ clang cmake ctest clang-format
# Folders of a home in which nothing is anyone's work: Windows' temporary one, and what Claude Code sweeps by itself.
thrown-away: AppData/Local/Temp .claude/teams .claude/tasks .claude/todos .claude/debug .claude/shell-snapshots .claude/session-env
# After a dot, the names of files and folders in which programs keep credentials.
credential-files: netrc npmrc pypirc pgpass my.cnf s3cfg boto dockercfg terraformrc
credential-folders: ssh aws azure gnupg kube docker
# Only a host's name ends so.
host-endings: com net org edu gov internal intranet lan corp arpa
# So may a file's or an attribute's.
doubtful-endings: >-
  io dev app cloud ai co local svc tech xyz biz uk de fr eu us jp ch nl se dk fi ca au nz br cn kr ru cz ie il sg za
  mx
# Public services, by the name before the ending.
public-hosts: >-
  github githubusercontent ghcr gitlab bitbucket codeberg git-scm quay gcr kubernetes k8s npmjs nodejs yarnpkg pnpm
  bun deno pypi pythonhosted python pypa pytest astral python-poetry anaconda readthedocs crates rust-lang go golang
  rubygems maven apache gradle nuget microsoft debian ubuntu alpinelinux brew gnu mozilla w3 google googleapis
  amazonaws amazon anthropic claude openai huggingface eslint prettier biomejs typescriptlang jestjs vitest playwright
  stackoverflow json-schema hashicorp terraform curl java asp
# Their subdomains that are nobody's own.
public-subdomains: >-
  www api docs doc help learn registry registry-1 index files raw objects codeload proxy sum pkg static repo repo1 deb
  archive security download dl hub developer support cli pip peps packaging releases aws s3 sts storage
# In a rule: words that could be said of any failure, or of any fix.
vague: >-
  a about after again all also always an and any anything are as at bad be been before being best better break breaks
  broke broken bug bugs but by call can cannot can't care careful carefully case check code command commands condition
  correct correctly could crash crashes debug did didn't do does doesn't doing don't done during e err error errors ever
  every everything exception execute executed executing execution exit exits expected fail failed failing fails failure
  failures fatal fine fix fixed fixes follow for from general get gets go goes going good handle happen happened happens
  hard harder has have i if in investigate is isn't issue issues it its job just kind look make makes may message might
  more must necessary need needed needs never no non non-zero nonzero not nothing occur occurred occurs of off often on
  once one operation or other out output please possible practice practices problem problems process program proper
  properly appropriate appropriately resolve result results return returns right run running runs script see seems
  should situation so solve some something sometimes sort status step stuff succeed sure take task that the then there
  thing things think this time to todo tbd tool trouble try unexpected unexpectedly unknown up use user agent warning
  was way we well went what whatever when whenever where while will with work working works wrong you your zero
# In a search: words that say nothing of its subject.
filler: >-
  a about after again all also an and any are as at be because been before but by can cannot could did do does for from
  had has have how i if in instead into is it its just me my need no not now of on onto or our out please should so some
  still than that the their them then there these they this to too try up us use using want was we were what when where
  which while who why will with without would you your s t
