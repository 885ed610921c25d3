# Each entry is a rule's `when`, with the examples on which it must fire and stay silent.
added text:
  when: {file: ["*.py", "!tools/"], adds: [breakpoint(), {regex: '\bprint\('}]}
  fires:
    - {edit: app/a.py, after: "print(1)", level: deny}
    - {edit: a.py, before: "print(1)\n", after: "print(1)\r\nprint(2)\r\n"}
    - {edit: a.py, before: "print(1)\n", after: "breakpoint()\n"}
    - {command: ./fix.sh, changes: {a.py: "print(1)"}}
    - {command: "cd app && cat > a.py <<'EOF'\nprint(1)\nEOF"}
    - {command: "echo 'print(2)' >> a.py", given: {files: {a.py: "print(1)\n"}}}
    - {steps: [{command: ./fix.sh, changes: {a.py: "print(1)"}}], at: finish}
    - {steps: [{command: ./fix.sh, changes: {a.py: "print(1)"}}], command: git commit -m x}
    - {steps: [{edit: tools/a.py, before: "print(1)\nx", after: x}], edit: a.py, after: "print(1)"}
  silent:
    - {edit: tools/a.py, after: "print(1)"}
    - {edit: a.py, after: "pprint(1)"}
    - {edit: a.py, before: "print(1)\nx\n", after: "x\nprint(2)\n"}
    - {edit: a.py, after: "\0print(1)"}
    - {edit: /tmp/a.py, after: "print(1)"}
    - {command: sed -i s/a/b/ a.py}
    - {command: "echo 'print(2)' > a.py", given: {files: {a.py: "print(1)\n"}}}
    - {edit: .cauterule/a.py, after: "print(1)"}
    - {steps: [{edit: a.py, before: "print(1)\nx", after: x}], edit: b.py, after: "  print(1)"}
    - {steps: [{edit: a.txt, before: "print(1)", after: null}, {edit: b.py, after: "print(1)"}], at: finish}
    - {steps: [{edit: a.py, after: "print(1)", by: person}, {edit: a.py, after: "print(1)\nx"}], at: commit}
    - {steps: [{command: ./fix.sh, changes: {a.py: "print(1)\nprint(2)"}}], edit: a.py, after: "print(1)"}
removed text:
  when: {file: tests/, removes: {regex: 'def test_\w+'}}
  fires:
    - {edit: tests/a.py, before: "def test_a\ndef test_b", after: def test_a}
    - {command: rm tests/a.py, given: {files: {tests/a.py: def test_a}}, changes: {tests/a.py: null}}
  silent:
    - {edit: tests/a.py, before: def test_a, after: def test_b}
    - {command: mv tests/a.py b.py, given: {files: {tests/a.py: def test_a}}, changes: {tests/a.py: null, b.py: def test_a}}
a file that is edited and then renamed:
  when: {file: tests/, removes: {regex: 'def test_\w+'}}
  fires:
    - {steps: [{edit: tests/a.py, before: "a\nb\ndef test_a", after: null}, {edit: tests/b.py, after: "a\nb"}], at: finish}
  silent:
    - {steps: [{edit: tests/a.py, before: "a\nb\ndef test_a", after: null}, {edit: tests/b.py, after: "a\nb\ndef test_b"}], at: finish}
other names of a subcommand:
  when: {command: [npm test, npm install, npm run build, pnpm run dev, bun test, gh pr create], unless: {command: npm install --offline}}
  fires: [{command: npm run test}, {command: npm t}, {command: npm i a}, {command: npm run-script build}, {command: pnpm dev}, {command: gh pr new}]
  silent: [{command: npm run install}, {command: npm i --offline}, {command: bun run test}, {command: pnpm add dev}]
the whole folder:
  when: {command: [git add ., git checkout .]}
  fires: [{command: git add ./}, {command: git stage a.py .}, {command: git checkout HEAD -- .}]
  silent: [{command: git add ./a.py}, {command: git add}, {command: git diff .}]
a header:
  when: {file: "*.c", lacks: {regex: '^// Copyright'}}
  fires:
    - {edit: a.c, after: "int a;\n// Copyright"}
    - {edit: a.c, before: "// Copyright\n", after: "int a;"}
  silent:
    - {edit: a.c, after: "\uFEFF// Copyright\n"}
    - {edit: a.c, before: "int a;", after: "int b;"}
    - {edit: a.c, before: "// Copyright\n", after: null}
    - {command: git mv a.c b.c, given: {files: {a.c: "int a;"}}, changes: {a.c: null, b.c: "int a;"}}
a generated folder:
  when: {file: out/, unless: {command: make api}}
  fires:
    - {edit: web/out/a.js}
    - {command: rm -rf out}
    - {command: ./tidy.sh, changes: [out/a.js]}
    - {steps: [{command: make api, changes: [out/a.js]}], command: sed -i s/a/b/ out/a.js}
    - {steps: [{command: make api, changes: [out/a.js]}, {command: ./tidy.sh, changes: [out/a.js]}], at: finish}
  silent:
    - {edit: output.js}
    - {steps: [{command: ./tidy.sh, changes: [out/a.js]}], command: git restore out}
    - {command: cd . && make api, changes: [out/a.js]}
    - {steps: [{command: make api, changes: [out/a.js]}], at: commit}
    - {steps: [{command: ./tidy.sh, changes: [out/new.js]}], command: rm out/new.js, changes: {out/new.js: null}}
    - {steps: [{edit: out/a.js, before: a, after: b}], edit: out/a.js, after: a}
    - {steps: [{edit: out/a.js, by: person}, {edit: b.js}], at: commit}
only by hand:
  when: {file: uv.lock, by_hand: text}
  fires:
    - {edit: uv.lock}
    - {command: sed -i s/1/2/ uv.lock}
    - {command: echo a >> uv.lock}
    - {command: echo a | tee uv.lock}
    - {command: mv /tmp/a uv.lock}
    - {command: "python -c \"open('uv.lock', 'w')\""}
  silent:
    - {command: uv add rich, changes: [uv.lock]}
    - {steps: [{command: uv lock, changes: [uv.lock]}], at: finish}
    - {command: rm uv.lock && uv lock}
    - {edit: uv.lock, before: a, after: null}
    - {command: git checkout main -- uv.lock}
    - {command: git show main:uv.lock > uv.lock}
    - {command: npx prettier --write uv.lock}
    - {command: python lock.py > uv.lock}
    - {command: ./lock | tee uv.lock}
only where a call names the file:
  when: {file: uv.lock, by_hand: true}
  fires: [{edit: uv.lock}, {command: rm uv.lock}, {edit: uv.lock, before: a, after: null}]
  silent: [{command: uv add rich, changes: [uv.lock]}]
a new file:
  when: {file: "/*.txt", new: true}
  fires: [{edit: plan.txt}, {command: echo a > plan.txt}, {steps: [{edit: plan.txt}, {command: git commit -am x}], at: finish}]
  silent: [{edit: docs/plan.txt}, {edit: old.txt, before: a}, {command: rm -f plan.txt}]
an old file:
  when: {file: migrations/, new: false}
  fires: [{edit: migrations/1.sql, before: a}, {steps: [{edit: migrations/2.sql}, {command: git commit -m x}], edit: migrations/2.sql}]
  silent: [{edit: migrations/2.sql}, {steps: [{edit: migrations/2.sql}, {command: git commit -m x}], at: finish}]
only at the commit:
  when: {file: "*.js", adds: debugger, at: commit}
  fires: [{edit: a.js, after: debugger}, {steps: [{edit: a.js, after: debugger}], command: git commit -m x}]
  silent: [{edit: a.js, after: debugger, at: finish}]
a file that is not to be read:
  when: {tool: read, file: [".env*", "!.env.sample", "*.key", "~/.aws/"]}
  fires: [{read: api/.env.local}, {command: cat $HOME/.aws/config}, {read: "**/*.key"}, {command: cat .e*}, {read: /srv/a.key}]
  silent: [{read: .env.sample}, {command: cat *}, {edit: .env}]
a search that comes across such a file:
  when: {tool: read, file: [.env, keys.json]}
  fires:
    - {command: grep -rn TOKEN ., given: &files {files: {api/.env: "TOKEN=1", api/keys.json: "{}", src/a.json: TOKEN}}}
    - {command: "cd api && grep -ri 'none\\|token'", given: *files}
    - {command: rg --hidden TOK.N api, given: *files}
    - {command: cat api/*.json, given: *files}
  silent:
    - {command: grep -rn OTHER ., given: *files}
    - {command: grep -rl TOKEN ., given: *files}
    - {command: grep -r TOKEN src, given: *files}
    - {command: "grep -r --include='*.json' TOKEN .", given: *files}
    - {command: grep -r --exclude=.env TOKEN ., given: *files}
    - {command: rg TOKEN, given: *files}
    - {command: cat src/*.json, given: *files}
tests first:
  when: {at: [commit, finish], if: {changed: "*.go", not: {ran: go test}}}
  fires:
    - {steps: [{edit: a.go}], level: deny}
    - {steps: [{command: go test}, {edit: a.go}], at: finish}
    - {steps: [{edit: a.go}, {command: go test}, {command: go test, exit: 1}]}
    - {steps: [{edit: a.go}, {command: go test --help}]}
    - {steps: [{edit: a.go}, {command: go test}, {edit: b.go, by: person}]}
    - {steps: [{edit: a.go}, {command: git commit -am x}], at: finish}
    - {steps: [{edit: a.go}], command: "go test; git commit -m x"}
    - {steps: [{edit: a.go}], command: "go test | tail && git commit -m x"}
  silent:
    - {steps: [{edit: a.md}]}
    - {steps: [{edit: a.go}, {command: go test ./..., changes: [b.go]}, {edit: a.md}]}
    - {steps: [{edit: a.go}], command: "go test && git add -A && git commit -m x; git status"}
    - {steps: [{edit: a.go}, {command: git commit -am x}, {edit: a.md}], at: commit}
    - {steps: [{edit: a.go, before: a}, {edit: a.go, after: a}], at: finish}
    - {steps: [{edit: a.go}], command: "cd /tmp/other && git commit -m x"}
    - {steps: [{edit: a.go}], command: git commit --dry-run}
    - {steps: [], at: finish}
a page in the index:
  when: {at: finish, if: {added: docs/, not: {changed: /nav.yml}}}
  fires: [{edit: docs/a.md}]
  silent: [{edit: docs/a.md, before: a}, {steps: [{edit: docs/a.md}, {edit: nav.yml}]}]
reading first:
  when: {file: src/, if: {not: {read: /GUIDE.md}}}
  fires: [{edit: src/a.js}, {steps: [{read: docs/GUIDE.md}], edit: src/a.js}]
  silent:
    - {steps: [{read: GUIDE.md}], edit: src/a.js}
    - {steps: [{command: cd src && head ../GUIDE.md}], edit: src/a.js}
a commit message:
  when: {at: commit, if: {not: {message: {regex: '^\w+: '}}}}
  fires:
    - {message: "Add it\n\nnote: late"}
    - {command: git commit -am "Add it"}
    - {command: "git commit -m \"$(cat <<'EOF'\nAdd \"it\"\nEOF\n)\""}
    - {command: "git commit -F - <<EOF\nAdd it\nEOF"}
    - {command: "cat > /tmp/m <<EOF\nAdd it\nEOF\ngit commit -F /tmp/m"}
    - {command: "echo 'Add it' | git commit -F -"}
    - {command: git commit --file=m, given: {files: {m: Add it}}}
  silent:
    - {message: "cart: add it"}
    - {message: "Revert \"a: b\"\n\nThis reverts commit 1a2b."}
    - {command: 'git commit -m "cart: add it" -m More'}
    - {command: 'git commit -m "$TEXT"'}
    - {command: git commit --amend --no-edit}
    - {command: 'echo "a: b" > m && git commit -F m', given: {files: {m: Add it}}}
a pull request:
  when: {command: [gh pr create, glab mr create], if: {not: {message: "\n\nWhy"}}}
  fires: [{command: gh pr create -t Why -b What}, {command: glab mr create --title A -d B}, {command: "gh pr create -t A --body ''"}]
  silent: [{command: gh pr create --title A --body=Why}, {command: gh pr create --fill}]
a branch name:
  when: {command: git, if: {creates_branch: "*", not: {creates_branch: "topic/*"}}}
  fires: [{command: git checkout -b a}, {command: git switch --create a}, {command: git branch -m topic/a b}, {command: git worktree add -b a ../a}]
  silent: [{command: git switch -c topic/a/b}, {command: git branch -D a}, {command: git checkout a}, {command: git branch}]
the environment:
  when: {command: deploy, if: {env: {STAGE: "prod*"}}}
  fires: [{command: 'STAGE="prod" deploy'}, {command: export STAGE=prod; deploy}, {command: deploy, given: {env: {STAGE: prod}}}, {command: STAGE=$X deploy, level: ask}]
  silent: [{command: deploy}, {command: STAGE=dev deploy, given: {env: {STAGE: prod}}}, {command: STAGE=prod make && deploy}]
a named tool:
  when: {tool: "mcp__db__*", input: {"*": prod, sql: {regex: '(?i)^drop'}}}
  fires: [{tool: mcp__db__run, input: {sql: DROP x, on: {hosts: [prod]}}}]
  silent: [{tool: mcp__db__run, input: {sql: DROP x}}, {tool: mcp__wiki__run, input: {sql: drop prod}}]
only behind a runner:
  when: {command: pytest, unless: {command: uv run}}
  fires: [{command: pytest -q}, {command: uv run ruff && python -m pytest}]
  silent: [{command: uv run pytest -q}]
a file that grows too long:
  when: {file: "*", adds: {regex: '^(.*\n){3}'}}
  fires: [{edit: a, before: "1\n2\n", after: "1\n2\n3\n"}]
  silent: [{edit: a, before: "1\n2\n3\n", after: "1\n2\n3\n4\n"}]
a package's script:
  when: {at: commit, if: {not: {ran: pnpm lint}}}
  fires: [{steps: [{command: pnpm add lint}]}]
  silent: [{steps: [{command: pnpm run lint --fix}]}]
each of several steps:
  when: {at: finish, if: {not: {all: [{ran: make fmt}, {ran: make lint}]}}}
  fires: [{steps: [{edit: a}, {command: make fmt}]}]
  silent: [{steps: [{edit: a}, {command: make fmt && make lint, changes: [a]}]}, {steps: [{edit: a}, {command: make fmt lint}]}]
a script, however it is started:
  when: {at: commit, if: {not: {ran: [./tools/check.sh, python tools/lint.py all]}}}
  fires: [{steps: [{command: cat tools/check.sh}]}, {steps: [{command: python tools/lint.py one}]}]
  silent: [{steps: [{command: bash tools/check.sh -v}]}, {steps: [{command: cd tools && ./lint.py all}]}]
a sign-off:
  when: {at: commit, if: {not: {message: "Signed-off-by: "}}}
  fires: [{command: git commit -m x}]
  silent: [{command: git commit -sm x}]
no emoji:
  when: {file: "*", adds: {regex: '[\x{1F300}-\x{1FAFF}]'}}
  fires: [{edit: a, after: "Done \U0001F389"}]
  silent: [{edit: a, after: "Déjà"}]
