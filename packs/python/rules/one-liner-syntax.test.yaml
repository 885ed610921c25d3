examples:
  fires:
    - command: 'python3 -c "import os; for name in os.listdir(): print(name)"'
      exit: 1
      output: |
        File "<string>", line 1
            import os; for name in os.listdir(): print(name)
                       ^^^
        SyntaxError: invalid syntax
    - command: python3 -c "import os\nprint(os.name)"
      exit: 1
      output: |
        File "<string>", line 1
            import os\nprint(os.name)
                      ^
        SyntaxError: unexpected character after line continuation character
    - command: python3 -c 'print("it'"'"'s)'
      exit: 1
      output: |
        File "<string>", line 1
            print("it's)
                  ^
        SyntaxError: unterminated string literal (detected at line 1)
  silent:
    - command: python3 main.py
      exit: 1
      output: |
        File "/app/main.py", line 1
            a b
              ^
        SyntaxError: invalid syntax
scenario:
  needs: [python3]
  command: "python3 -c \"import os; for name in ['ran']: open(name, 'w')\""
  fix: |
    python3 - <<'EOF'
    import os
    for name in ['ran']:
        open(name, 'w')
    EOF
  check: |
    test -f ran
