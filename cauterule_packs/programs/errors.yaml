# The forms in which programs report how they ended: regular expressions, each with a line that it must find.
# Error keys are stored and shared between clones, so a change here must not make another line of an output the error.

# A runner's, build tool's or shell's last word: nothing later in the output takes it back. Like `message` and `passed`,
# it is tried at the start of a line, after its indentation.
verdict:
  '(?:--- )?FAIL(?:ED|URE)?(?:[ \t:]|$)': '--- FAIL: TestAdd (0.00s)'
  '\(fail\) ': (fail) adds two numbers
  'not ok \d': not ok 1 - adds
  'BUILD FAIL|Build FAILED|rake aborted!': BUILD FAILED in 2s
  'npm (?:ERR!|error) |ELIFECYCLE|ERR_PNPM_': npm error code 1
  'g?make(?:\[\d+\])?: \*\*\* ': 'make[1]: *** [all] Error 2'
  'test result: FAILED|error: could not compile': 'test result: FAILED. 0 passed; 1 failed'
  'error Command failed|error: script .* exited with code': 'error: script "lint" exited with code 1'
  'exit status [1-9]|(?i:exit(?: ?code)?[:=] ?)[1-9]\d{0,2}$': 'Exit code: 2'
  'Found [1-9]\d* errors?\b': Found 3 errors in 2 files.
  '[1-9]\d* (?:fail|failing|issues?:|errors? generated\.)(?:$| \()': 2 failing
  '✖ [1-9]\d* problems? \([1-9]': ✖ 3 problems (1 error, 2 warnings)
  '[#\u2139] fail [1-9]': '# fail 1'
  '(?:=+ |Tests?:? +|Test (?:Files|Suites):? +|tests finished: )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?|exceptions)(?:,| in \d| \| | \(\d|$)': === 3 passed, 1 failed in 0.2s ===
  '\d+ (?:examples?|tests?|runs), (?:\d+ assertions, )?[1-9]\d* failures?': 4 examples, 1 failure
  'Failed! +- ': 'Failed!  - Failed: 1, Passed: 3'
  '(?:\S*/)?(?:(?:ba|z|da)?sh|\(eval\)):.*(?:not found|[Nn]o such file|ermission denied|syntax error|no matches)': 'zsh:1: no matches found: *.py'
  '[1-9]\d* files? would be reformatted|\[warn\] Code style issues': 1 file would be reformatted
  'Killed$': Killed
  '\S+: (?:line \d+: )?\S+: command not found': 'run.sh: line 3: jq: command not found'
  '\S*python[\d.]*: (?:No module named|can''t open file)': '/usr/bin/python3: No module named pytest'

# A message in the form that programs give their errors. A passing test may log one.
message:
  '(?:error|Error|ERROR|fatal|FATAL|panic)(?:\[\w+\]| [A-Z]+\d+)?: ': 'error[E0308]: mismatched types'
  'Traceback \(most recent call last\)|Exception in thread ': 'Traceback (most recent call last):'
  '(?:\w+\.)*[A-Z]\w*(?:Error|Exception)(?: \[\w+\])?: ': 'json.JSONDecodeError: Expecting value'
  'E   +\w|E: [A-Z]': 'E: Unable to locate package jq'
  '\[(?:ERROR|error)\] |\[[\w:-]+\] ERROR |ERROR +\w|\w+ ERROR \w': '[lint] ERROR task failed'
  '\S+(?::\d+(?::\d+)?:?|\(\d+,\d+\):) (?:- )?(?:fatal )?error\b': 'a.ts(3,1): error TS2304: Cannot find name'
  '\S+\.go:\d+:\d+: ': 'main.go:3:2: undefined: add'
  '! \[(?:remote )?rejected\]|CONFLICT \(': '! [rejected] main -> main (fetch first)'
  'Segmentation fault|thread ''.*'' .*panicked at': thread 'main' panicked at src/main.rs:2:5
  'Error response from daemon': 'Error response from daemon: No such container: web'
  '[\w./-]+: (?:(?:fatal )?error: |(?:illegal|invalid|unrecognized|unknown) (?:option|command|flag|argument))': 'cat: illegal option -- A'
  '(?:[Uu]nknown|[Uu]nrecognized) (?:flag|option|command|subcommand|arguments?)[: ]': 'unknown flag: --stat'
  '[\xd7✖✗] \w|❌ |│ Error: ': ✗ adds two numbers
  '[Ww]ould reformat|Diff in /': would reformat app.py
  '(?:Could not|Cannot|Unable to) (?:find|connect|locate|load|open|resolve) ': Could not resolve host
  '(?:PHP )?(?:Fatal|Parse) error: ': 'PHP Parse error: syntax error'
  '\*\* \([\w.]+\) ': '** (Mix) The task could not be found'
  '\S+:\d+:in .*Error\)$': 'a.rb:1:in main: undefined method (NoMethodError)'
  'curl: \(\d+\) ': 'curl: (7) Failed to connect'
  'missing go\.sum entry|go: (?:cannot|updates to|no |unknown|invalid|.*not found)': 'go: cannot find main module'
  '(?:\S+: )?Permission denied': Permission denied (publickey).
  '[Ff]ailed to \w.*: ': 'failed to run git: exit status 128'
  '\w+: .*\(HTTP [45]\d\d\)$': 'gh: Not Found (HTTP 404)'
  '\w+: [1-9]\d* errors?\b': 'Summary: 2 errors'
  '[\w./-]+: .*(?:No such file or directory|Permission denied|Is a directory|Not a directory|is not a \w+ command)': 'cat: a: No such file or directory'

# After one of these, an earlier `message` was no failure.
passed:
  '0 fail(?:ed|ures)?$|[#\u2139] fail 0': 0 fail
  'OK(?: \(.*\))?$|PASS$|ok +\t': OK (skipped=1)
  'test result: ok|BUILD SUCCESS|All checks passed|Passed! +- ': All checks passed!
  '(?:=+ |Tests?:? +|tests finished: )?\d+ (?:passed|passing)\b': === 4 passed in 0.1s ===
  '\d+ (?:examples?|tests?|runs),.* 0 failures': 4 examples, 0 failures
  '(?i:exit(?: ?code)?[:=] ?)0$': exit=0
  '✓ built in |Successfully (?:built|installed) ': Successfully installed six-1.16.0

# The shell itself could not run a part of a line.
shell:
  '(?m)^(?:\(eval\):(?:\w+:)?\d+|zsh(?::\w+)?:\d+|(?:/\S*/)?bash: (?:eval: )?line \d+): ': '(eval):cd:1: no such file or directory'

# A line that may start the telling of a fault.
complaint:
  '(?i)error|fatal|fail|denied|refus|reject|invalid|unable|cannot|could not|missing|\*\*\*': Connection refused

# Failing tests and compile errors, which an edit fixes. Each has a text that its line holds, as `causes` do.
code-bug:
  Error: ['\b(?:Assertion|Syntax|Indentation|Type|Name|Attribute|Value|Index|Key|Reference|ZeroDivision|Recursion|JSONDecode)Error\b', 'E   AssertionError']
  FAIL: ['^\W*(?:--- )?FAIL(?:ED)?\b', FAILED tests/test_a.py]
  fail: ['\(fail\)|(?<!succeeded, )\b[1-9]\d* (?:fail|failed|failing)\b|\[build failed\]|\btests? failed', 2 failed]
  ' exceptions': ['\b[1-9]\d* exceptions\b', 'tests finished: 3 passed, 1 exceptions']
  error: ['\berror (?:TS|CS)\d+|\berror\[E\d+\]|(?:parse|syntax) error near|^error: expect\(|^Type error: ', 'a.cs(1,1): error CS1002']
  CONFLICT: ['^CONFLICT \(', 'CONFLICT (content): Merge conflict in a.py']
  'panic:': ['^panic:', 'panic: runtime error']
  ': ': ['^\S+\.(?:go|c|cc|cpp|h|java|swift|kt):\d+(?::\d+)?: (?!fatal error)', 'main.c:3:1: error: expected']

# Causes that lie in the machine or the command line, and not in the code. One of them says more than whatever failed
# because of it. Each has a text in lower case that its line holds, which is found far faster than the form.
causes:
  not found: ['command not found|sh: (?:\d+: )?\S+: not found|^\(eval\):\d+: \S+ not found', 'sh: 1: jq: not found']
  no matches found: ['(?:sh|\(eval\)):(?:\d+:)? no matches found', 'zsh:1: no matches found: *.py']
  no module named: ['(?:Error|python[\d.]*): No module named', 'ModuleNotFoundError: No module named yaml']
  'cannot find ': ['(?i)(?:^|error.*)cannot find (?:module|package) [''"][^.]', 'Error: Cannot find module "left-pad"']
  could not locate: ['(?i)error.*could not locate', 'Error: Could not locate the bindings file']
  'missing ': ['(?:[Ee]rror|ERROR): .*[Mm]issing .*\b[A-Z]+_[A-Z]', 'Error: missing variable DATABASE_URL']
  'unknown ': ['^(?:\w+: )?[Uu]nknown (?:\w+ )?(?:flag|option|command|field)\b', 'unknown shorthand flag: -d']
  are ignored: ['^The following paths are ignored', The following paths are ignored by one of your .gitignore files]
  style issues: ['^\[warn\] Code style issues', '[warn] Code style issues found in 2 files']
  formatter would: ['^\W*Formatter would have printed', × Formatter would have printed the following content]
  would reformat: ['^[Ww]ould reformat', 'Would reformat: app.py']
  'diff in ': ['^Diff in\b', Diff in /app/src/main.rs]
  refused: ['(?i)(?=.*\b(?:5432|3306|6379|27017)\b).*conn(?:ection )?refused', 'connect ECONNREFUSED 127.0.0.1:5432']
  not permitted: ['(?i): operation not permitted', 'mkdir: /opt/a: Operation not permitted']
  docker daemon: [Cannot connect to the Docker daemon, "Cannot connect to the Docker daemon. Is it running?"]
  executable doesn't: [Executable doesn't exist, "launch: Executable doesn't exist at /a/chrome"]
  compiled against: [was compiled against a different, The module was compiled against a different Node.js version]
  failed to resolve: ['Error: Failed to resolve (?:entry|import "[^.])', 'Error: Failed to resolve entry for package']
  no such module: ['error: no such module', 'a.swift:1:8: error: no such module']
  build constraints: [build constraints exclude all, build constraints exclude all Go files in e2e]
  no matching files: ['pattern \S+ no matching files found', 'a.go:3:12: pattern dist/*: no matching files found']
  is not defined: ['^ReferenceError: (?:document|window|require) is not defined', 'ReferenceError: window is not defined']
  not been built: ['error.*has not been built', 'error TS6305: Output file has not been built']
  'keyerror: ': ['^(?:E +)?KeyError: ''[A-Z]+_[A-Z_]+''', "KeyError: 'API_URL'"]
  coverage failure: ['^ERROR: Coverage failure', 'ERROR: Coverage failure: total of 70 is less than 80']

# True of any failure, so they tell no failure from another. They are tried in any letter case.
generic:
  'exit(ed with)? (code|status)|exited \(\d|script failed \(code': Process exited with code 1
  'traceback \(most|command failed|task failed|^\W*(failure: )?build failed|^failed to compile\W*$': Command failed
  'complete log|for more information|^usage:|^error: usage:': 'usage: git add [options]'
  '^\W*(npm )?(err|errors?|fail|failed|fatal|warning|hint)\W*$': npm error
  '^found \d+ (error|warning)|(errors?|warnings) (were|was)': Found 2 errors.
  '^\$ |\*\*\* \[|ELIFECYCLE|_RUN_FIRST_FAIL': 'make: *** [test] Error 1'
  '^npm (error|ERR!) (code|errno|path|syscall|workspace|location) ': npm error code ENOENT
  '^hint: (disable|turn) this message|failed to push some refs': 'error: failed to push some refs'
  '^Shell cwd was reset|characters (cut|truncated)': Shell cwd was reset to /app
  '\.\.\.(\(.*\))?(passed|skipped)$': ruff.....Passed
