examples:
  fires:
    - command: zsh -f note.zsh
      exit: 1
      output: "note.zsh:1: can't create temp file for here document: no such file or directory"
    - command: |
        git commit -m "$(cat <<'EOF'
        Work
        EOF
        )"
      exit: 1
      output: |
        (eval):1: can't create temp file for here document: operation not permitted
        Aborting commit due to empty commit message.
  silent:
    - command: bash note.sh
      exit: 1
      output: 'note.sh: line 1: cannot create temp file for here-document: No space left on device'
scenario:
  needs: [zsh]
  setup: |
    printf 'cat > note <<EOF\nhello\nEOF\n' > note.zsh
    export TMPDIR=$PWD TMPPREFIX=/no/such/folder/zsh
  command: zsh -f note.zsh
  fix: zsh -fc 'TMPPREFIX=$TMPDIR/zsh; . ./note.zsh'
  check: grep -x hello note
