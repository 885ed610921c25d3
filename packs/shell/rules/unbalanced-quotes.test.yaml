examples:
  fires:
    - command: echo 'it's done'
      exit: 2
      output: "bash: -c: line 1: unexpected EOF while looking for matching `''"
    - command: echo total(3)
      exit: 2
      output: |
        bash: -c: line 1: syntax error near unexpected token `('
        bash: -c: line 1: `echo total(3)'
    - command: echo 'it's done'
      exit: 2
      output: 'sh: 1: Syntax error: Unterminated quoted string'
    - command: eval 'echo total(3)'
      exit: 2
      output: |
        bash: eval: line 1: syntax error near unexpected token `('
        bash: eval: line 1: `echo total(3)'
    - command: echo 'echo total(3)' | bash
      exit: 2
      output: |
        bash: line 1: syntax error near unexpected token `('
        bash: line 1: `echo total(3)'
    - command: echo total(3)
      exit: 2
      output: "bash: syntax error near unexpected token `('"
    - command: bash -c 'if true; then echo a'
      exit: 2
      output: 'bash: -c: line 2: syntax error: unexpected end of file'
    - command: echo "done
      exit: 1
      output: |
        zsh:1: unmatched "
    - command: eval 'echo "done'
      exit: 1
      output: |
        (eval):1: unmatched "
    - command: ls a )
      exit: 1
      output: |
        zsh:1: parse error near `)'
    - command: echo total(b)
      exit: 1
      output: |
        zsh:1: unknown file attribute: b
  silent:
    - command: bash build.sh
      exit: 2
      output: |
        build.sh: line 1: syntax error near unexpected token `('
        build.sh: line 1: `echo total(3)'
    - command: bash build.sh
      exit: 2
      output: 'build.sh: line 3: syntax error: unexpected end of file'
    - command: python3 -c 'a b'
      exit: 1
      output: "  File \"<string>\", line 1\n    a b\n      ^\nSyntaxError: invalid syntax\n"
    - command: ./report.py
      exit: 2
      output: |
        ./report.py: line 1: import: command not found
        ./report.py: line 2: syntax error near unexpected token `os.name'
        ./report.py: line 2: `print(os.name)'
scenario:
  needs: [bash]
  command: bash -c "echo 'it's done' > note"
  fix: |
    cat > note <<'EOF'
    it's done
    EOF
  check: |
    test "$(cat note)" = "it's done"
