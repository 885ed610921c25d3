format: 2
id: ripgrep-not-found
when:
  trigger: there is no rg
  command: rg
  output:
    - 'rg: command not found'
    - 'rg: not found'
    - 'command not found: rg'
do:
  directive: "Use `grep -rnE`, or `git grep -nE`, which skips ignored files as rg does, and translate the options: --include='*.py' for -g and -t, -F or -P in place of -E for fixed text or for \\d, and `git ls-files` or find for --files. Do not pass rg's arguments on unchanged or leave out -E: the search can then find nothing, with no error."
