examples:
  fires:
    - command: ./report.py
      exit: 2
      output: |
        ./report.py: line 1: import: command not found
        ./report.py: line 2: syntax error near unexpected token `os.name'
        ./report.py: line 2: `print(os.name)'
    - command: ./report.py
      exit: 127
      output: './report.py: line 1: from: command not found'
    - command: sh report.py
      exit: 2
      output: |
        report.py: 1: import: not found
        report.py: 2: Syntax error: word unexpected (expecting ")")
    - command: sh report.py
      exit: 127
      output: 'report.py: 1: from: not found'
    - command: ./report.py
      exit: 2
      output: |
        ./report.py: line 1: syntax error near unexpected token `"done"'
        ./report.py: line 1: `print("done")'
  silent:
    - command: ./report.py
      exit: 1
      output: "  File \"/app/./report.py\", line 2\n    print(\"done\"\n         ^\nSyntaxError: '(' was never closed\n"
    - command: ./build.sh
      exit: 127
      output: './build.sh: 2: reimport: not found'
scenario:
  needs: [python3]
  setup: |
    printf '%s\n' 'from pathlib import Path' 'Path("report").touch()' > report.py && chmod +x report.py
  command: ./report.py
  fix: python3 report.py
  check: |
    test -f report
