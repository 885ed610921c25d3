id: one-liner-syntax
when:
  trigger: code passed with python -c does not parse
  command: python -c
  output:
    - 'SyntaxError: invalid syntax'
    - 'SyntaxError: unexpected character after line continuation character'
    - 'SyntaxError: unterminated string literal'
do:
  directive: "Pass the code on standard input, on real lines: `python3 - <<'EOF'`. After a semicolon, for, if, with, try and def are not allowed, and the shell rewrites quotes, $ and backslashes. More escaping rarely mends it."
examples:
  fires:
    - command: 'python3 -c "import os; for name in os.listdir(): print(name)"'
      exit: 1
      output: "  File \"<string>\", line 1\n    import os; for name in os.listdir(): print(name)\n               ^^^\nSyntaxError: invalid syntax\n"
    - command: python3 -c "import os\nprint(os.name)"
      exit: 1
      output: "  File \"<string>\", line 1\n    import os\\nprint(os.name)\n              ^\nSyntaxError: unexpected character after line continuation character\n"
    - command: python3 -c 'print("it'"'"'s)'
      exit: 1
      output: "  File \"<string>\", line 1\n    print(\"it's)\n          ^\nSyntaxError: unterminated string literal (detected at line 1)\n"
  silent:
    - command: python3 main.py
      exit: 1
      output: "  File \"/app/main.py\", line 1\n    a b\n      ^\nSyntaxError: invalid syntax\n"
unproven: 'The cure needs judgement: how the code was meant to read.'
