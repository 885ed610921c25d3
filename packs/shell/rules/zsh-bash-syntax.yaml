format: 2
id: zsh-bash-syntax
when:
  trigger: zsh is given syntax that only bash has
  output:
    - 'zsh:{line}: bad substitution'
    - '(eval):{line}: bad substitution'
    - 'command not found: mapfile'
    - 'command not found: readarray'
    - 'command not found: shopt'
    - ':read:{line}: bad option: -a'
do:
  directive: This shell is zsh. Pass bash's own syntax to bash (`bash <<'EOF'`). Where a colon follows a variable, as in `$branch:src/a.py`, put the name in braces. Text that only looks like a substitution, as in a template, needs single quotes.
