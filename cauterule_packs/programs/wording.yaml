# How people word a failure, its fix and an instruction.

# Programs and people name one condition in many ways. Each pattern is tried on lower-case words with single spaces.
narrow:
  behind:
    - 'non fast forward|fast forward|fetch first|remote contains work|(is|are|falls?|fell) behind|diverge\w*'
    - 'remote (\w+ )?(is ahead|has (new\w*|moved|more))'
  detached: ['detached( head)?|not (currently )?on (a|any) branch']
  no_upstream: ['no upstream|no tracking information|not track\w*|without (an )?upstream|set upstream']
  dirty: ['uncommitted|unstaged changes|dirty|local changes|would be overwritten']
  in_use:
    - 'port (conflict|clash|collision)s?|port (\w+ ){0,2}(taken|busy|occupied)|(already )?in use|eaddrinuse'
    - 'already allocated'
  signing_in: ['authenticat\w*|auth|unauthori[sz]ed|401|credentials?|password|publickey|ssh key|log(ged)? ?in']
  certificate: ['ssl|tls|x509|cert(ificate)?s?|self signed']
  rate_limit: ['rate ?limit\w*|too many requests|429|throttl\w*']
  memory: ['out of memory|oom\w*|enomem|cannot allocate memory|memory (error|limit)|heap']
  disk: ['no space|enospc|out of (disk )?space|disk( is)?( full| quota| space)?']
  name_lookup:
    - 'resolve (the )?host\w*|dns|enotfound|getaddrinfo|name resolution|name or service not known'
    - '(no such|unknown) host'
  encoding: ['unicode|codec|utf 8|encoding|decode']
  no_program: ['(command|executable|binary|program) (is |was )?(not found|missing)|not (on|in) (the )?path']
  too_large: ['too (large|big)|(large|big|huge|oversized)(?= (file|payload|blob|upload))|size limit|413']
broad:
  missing:
    - 'not (be )?found|no such|missing|(cannot|can t|could not|couldn t|unable to|failed to) (find|locate)'
    - '(does not|doesn t|do not) exist|no match\w*|not installed|enoent|404'
    - 'no(?= (\w+ ){1,3}(named|found|candidate|available))|absent|nonexistent|not (set|defined|present)|unset'
    - 'undefined|unknown|unrecogni[sz]ed|(does not|doesn t) (know|recogni[sz]e)|lacks?(?! permission)'
  not_allowed: ['permissions?( denied)?|eacces|eperm|not permitted|access (is )?denied|forbidden|403|not executable|read only']
  timeout: ['time ?outs?|tim(ed|es|ing) out|etimedout|deadline exceeded|hangs?|too long to']
  no_connection:
    - 'connection (is |was )?(refused|reset)|econn\w+|(cannot|can t|could not|unable to|fail\w* to) (connect|reach)'
    - 'unreachable|not running|is down'
  refused: ['reject\w*|refus\w*|declin\w*|blocks?|blocked']
  conflict: ['conflict\w*|clash\w*|incompatib\w*|eresolve|resolution impossible|unmerged']
  exists: ['already exists?|eexist|duplicate\w*|already there']
  outdated: ['out of (date|sync)|outdated|stale|too old|needs? (to be )?updat\w+|not up to date|not in sync']
  syntax: ['syntax|pars(e|es|ing)|malformed|unexpected (token|eof|end)']
  health: ['health ?checks?|(un)?healthy|probes?|readiness|liveness|not ready']
  variable: ['env(ironment)? var\w*']
  test: ['tests?|pytest|jest|vitest|unittest|rspec']
  package: ['packages?|modules?|dependenc\w+|librar\w+']
  folder: ['folders?|director(y|ies)']
# Half of all errors have one of these.
commonest: [missing, refused, test, package, folder]
# A trigger that names a language means any of its tools.
languages:
  python: '\b(pip\d?|pytest|uv|poetry|tox|traceback)\b|\.py\b'
  node: '\b(npm|npx|yarn|pnpm|jest)\b|\.[cm]?js\b'
  java: '\b(mvn|gradlew?|javac)\b'
# A directive may leave out the program that failed, as in "pull first". By program and verbs, what needs no operand.
verbs:
  git:
    pull: git pull
    fetch: git fetch
    stash: git stash
    pull rebase: git pull --rebase
    pull merge: git pull --no-rebase
    fetch rebase: git fetch && git rebase
    fetch merge: git fetch && git merge
  uv: {sync: uv sync, lock: uv lock}
  poetry: {install: poetry install, lock: poetry lock}
  go: {tidy: go mod tidy}
  terraform: {init: terraform init}
  tofu: {init: tofu init}
  apt: {update: apt update}
  apt-get: {update: apt-get update}
  npm: {install: npm install}
  pnpm: {install: pnpm install}
  yarn: {install: yarn install}
  bun: {install: bun install}
  bundle: {install: bundle install}
  composer: {install: composer install}
# They tell nothing of a failure.
says_nothing: >-
  because cause caused causes complain complains due either even give gives had hit hits into only print prints
  produce produces raise raises report reports s say says shows since specific still stop stops such t than their them
  these they those throw throws tries trying used uses using via were which who without won would yet
# They set the scene. An error seldom repeats them.
scenery: >-
  api app application argument browser change ci cli cluster current database end existing file javascript kubernetes
  line local machine name new old path pipeline project repo repository request rust server service shell source state
  system target terminal typescript value web workflow
# Said of any repair, so they neither confirm nor contradict one.
manner: latest newest recent change retry rerun next remote upstream local need directly instead

# Of instruction files.
source_files:
  go: '*.go'
  rust: '*.rs'
  python: '*.py'
  ruby: '*.rb'
  javascript: '*.js *.jsx *.mjs *.cjs'
  typescript: '*.ts *.tsx'
  java: '*.java'
  kotlin: '*.kt'
  csharp: '*.cs'
  fsharp: '*.fs'
  cpp: '*.c *.cc *.cpp *.h *.hpp'
  elixir: '*.ex *.exs'
  lua: '*.lua'
  scala: '*.scala'
  zig: '*.zig'
  vue: '*.vue'
  svelte: '*.svelte'
  swift: '*.swift'
  dart: '*.dart'
  php: '*.php'
  haskell: '*.hs'
  ocaml: '*.ml *.mli'
  clojure: '*.clj *.cljs *.cljc'
  erlang: '*.erl'
  solidity: '*.sol'
# The checks that look at each language.
tools_of:
  javascript: &node npm pnpm yarn bun eslint biome oxlint oxfmt tsc jest vitest mocha turbo nx vue-tsc svelte-check
  typescript: *node
  vue: *node
  svelte: *node
  go: go gofmt gofumpt goimports golangci-lint staticcheck
  rust: cargo rustfmt
  python: ruff black isort flake8 pylint mypy pyright pytest ty
  ruby: rubocop standardrb rspec rails brakeman
  php: pint phpstan php-cs-fixer phpunit pest
  csharp: dotnet
  fsharp: dotnet
  elixir: mix
  dart: dart flutter melos
  swift: swift swiftformat swiftlint swift-format
# The runners whose tasks each file defines.
task_files:
  package.json: npm pnpm yarn bun turbo nx lerna
  '*akefile': make rake
  '[jJ]ustfile': just
  Taskfile.y*ml: task
  '*.gradle*': gradle gradlew
  pom.xml: mvn mvnw
  composer.json: composer
  deno.json*: deno
  pyproject.toml: poe pdm hatch invoke tox nox
  magefile.go: mage
  mix.exs: mix
# What makes a folder a project of these tools.
manifests:
  Cargo.toml: cargo
  go.mod go.work: go gofmt golangci-lint
  pubspec.yaml: dart flutter
  '*.sln *.slnx *.csproj *.fsproj': dotnet
  Package.swift: swift
  Gemfile: bundle
  pyproject.toml requirements*.txt: uv poetry
  compose.y*ml docker-compose*.y*ml: docker docker-compose
lock_files: {npm: package-lock.json, yarn: yarn.lock, pnpm: pnpm-lock.yaml, poetry: poetry.lock}
# A tool that one of these names can be run in a way that we do not see.
unread_task_files: Rakefile tox.ini noxfile.py tasks.py .pre-commit-config.yaml lefthook.yml magefile.go config/ci.rb xtask/src/*.rs
commit_hooks: .husky/pre-commit .githooks/pre-commit .pre-commit-config.yaml lefthook.yml
# It stands for a name of the reader's.
placeholder: '\b(?:[Ss]ome|[Mm]y|[Yy]our)[A-Z_-]|(?i:\b(?:foo|bar|xxx|xyz|path/to|(?:file|package|test|branch|crate)[_-]?name)\b)| (?!HEAD)[A-Z_]{3,}(?: |$)'
instructions:
  # With one of these words, a step is not always asked for, or not of the agent. A choice counts even in a remark.
  choice:
    - 'or|if|when|unless|optional\w*|alternativ\w*|specific|single|recommended|for (?:\w+ )+changes'
  doubt:
    - 'not|no|never|don''t|may|can|could|consider|eg|such as|like|etc|relevant|affected|applicable|appropriate'
    - 'automatic\w*|hooks?|runs|ideally|prefer\w*|only|major|significant|large\w*|substantial|instead|either|skip'
    - 'first time|once(?! C)|releas\w+|(?:for|on|in) (?!this |all |order|sequence|the (?:repo|project|root))'
    - 'after (?!your last)|^to (?!ensure|avoid|keep)|as needed|where|usually|typically|try|useful|helpful|handy|often|generously|from the (?!repo|project|root|workspace)'
  # All that may stand before a command in a list of steps.
  names_a_check:
    - '(?:run|execut|ensur|verif|check|lint|format|test|typ|build|compil|pass|succe|fix|validat|analy|secur|requir)\w*'
    - 'always|must|make|sure|all|the|and|is|are|with|use|you|your|code|full|suite|unit|static|style|quality|additional|locally'
  # In any of its sentences, it leaves a step to someone else, or lets it fail.
  not_the_agents:
    - '(?:not|never|n''t) run (?:it|them|this|these|that)\b|\b(?:humans?|maintainers?)\b|\bask the user\b'
    - '\bfails?\b[^.;]{0,40}\b(?:continue|proceed|ignore|carry on)\b'
  # Anywhere in its section, it lets the agent do without a step.
  lenient:
    - '\b(?:cannot|can.t|unable to|could not|couldn.t) (?:be )?run\b|\bor (?:document|explain|state|note|via ci)\b'
  # Beside a step, it may set a case in which another will do.
  another_case:
    - '\b(?:if|when|for \w+ changes)\b.*C\d|C\d.*\b(?:if|when)\b|\b(?:instead|otherwise|alternativ\w*)\b'
  # With those, all that a heading or lead-in above a step may say.
  general:
    - '(?:action|agent|assistant|best|boundar|branch|chang|clean|cod|command|commit|common|conduct|constraint|contribut|convention)\w*'
    - '(?:critical|develop|disciplin|essential|expect|finish|follow|guard|guid|hygien|important|instruct|mandat|note|pattern)\w*'
    - '(?:polic|practic|principl|process|project|push|quick|referenc|remind|repo|request|review|rule|standard|step|summar)\w*'
    - '(?:task|tip|tool|work|nam|mak|gate|script|setup|styl|operat|negotiab|convent|contract|hard|core|key|local|general)\w*'
    - 'pre|prs|pull|git|dev|non|done|for|this|these|dos|don|never|not|claude|copilot|codex|gemini|environment|loop|overview|specific'
    - 'zero|warnings?|errors?|every|precommit|coverage|strategy|anti|philosophy|before|order'
  # Said of a step elsewhere, it asks for it only after some changes.
  for_some_changes:
    - '\b(?:after|when|whenever|if) (?:you )?(?:chang|edit|modif|touch|add|updat)(?:e|y|ed|ied|ing|ying)? (?!any|code|files?\b|[CPX]\d)'
  # A step under such a label is for changes to that part.
  one_part:
    - '\b(?:front.?end|back.?end|(?:web ?)?ui|mobile|ios|android|dashboard|website|documentation|docs|database|migrations?)\b'
  # The instructions in such a folder are for another project.
  holds_samples:
    - '(?:^|[/_.-])(?:templates?|examples?|samples?|fixtures?|testdata|scaffolds?|skeletons?|starters?|boilerplates?|vendor|third.?party)(?:/|$)|\{\{'
  # Said of a command that stands for the checks beside it.
  shortcut:
    - 'shortcut|shorthand|\bin one\b|at once|^or\b|equivalent|\bruns? all (?:of |the |required |quality |ci )*(?:checks|above|these)\b'
  # Said of a command elsewhere in the file, it forbids or limits it.
  qualifies:
    - '\b(?:never|not|don''t|avoid|instead of|rather|unless|only (?:if|when|run|for)|skip\w*|optional\w*|no need|slow\w*|prefer\w*|wrong|bad)\b'
    - '\b(?:pre-?existing|known (?:issue|fail|problem)|currently|(?:may|expected to) fail|broken|flaky)'
  # Said of a path elsewhere, it tells the agent to write there, unless a tool does.
  orders_an_edit:
    - '\b(?:edit|modify|update|add|append|write|put|save|create|place|go)\b'
  of_a_tool:
    - 'generat|rebuil|overwrit|output|\b(?:run|via)\b|C\d'
  # In the name of a task, it shows that the task looks at code.
  checks_code:
    - 'test|lint|f(?:or)?ma?t|type|build|check|compile|\bci\b|pre-?(?:commit|push)|\bspec|\bfix|vet|clippy|verify|quality|\bqa\b'
  # It says how or why to run a step, and not whether.
  aside:
    - 'or ci (?:will )?fails?|\((?:try|don''t) [^)]*\)|for (?:static analysis|linting|formatting|type.?checking)'
  # In a file, as git's extended regular expression.
  generated:
    - '(auto-?|code |automatically |file (is|was) |@)generated|generated (by|from|with|file|code)|do not (edit|modify)'
  # In a commit's author or subject.
  regenerates:
    - 'bot\b|generat|regen|bump|releas|sync|rebuil|upgrad|lock|translat|snapshot|chore|\bv?\d+\.\d+'
  # In a command or a commit hook, also as git's extended regular expression.
  formats:
    - 'format|fmt|prettier|biome.* --(fix|write)'
  about_prose:
    - '\bdocs?\b|markdown|\bmd|spell|typos|\bvale\b'
  exception:
    - '\b(?:unless|except\w*|only (?:if|when|for|in|on|after)|fine|ok|okay|acceptable|until|(?:is|are) allowed)\b'
    - '\b(?:(?:may|can) be (?:edit|modifi|chang|us)ed|hand-(?:authored|maintained)|last resort|if you (?:must|need|have to))\b'
  # The ban is on running all of it, and a narrower call is welcome.
  too_much:
    - '\b(?:runs?|builds?|tests?) (?:all|every\w*)\b|\b(?:whole|entire|full) (?:\w+ )?(?:suite|workspace|\w*repo\w*)'
    - '\bslow\b|too long|\b(?:repo|workspace) root\b'
  # Under such a heading or lead-in, an instruction holds only at times.
  limits_its_section:
    - '^\W*(?:\d+ )?(?:if|when|whenever|while|during|after|to|for|in|on|only|unless)\b(?! (?:.*this (?:repo|project)|commit))'
    - '\b(?:when|while) \w+ing\b|\b(?:for|of|add) (?:an? )?new \w'
    - '\b(?:cloud|vms?|sandbox\w*|dev.?containers?|codespaces?|windows|macos|remote (?:env|session)\w*)\b'
    - '^\W*(?:adding|creating|updating|upgrading|how to) '
    - '\b(?:unless|except|without (?:\S+ ){0,3}(?:asking|approval|permission|confirmation|consent|instruction|request|being))\b'
    - '\b(?:releas\w+|publishing|troubleshoot\w*|examples?|templates?|mode|option(?:al)?|role|workers?|reviewers?|sub-?agents?|phase \d)\b'
