examples:
  fires:
    - command: python3 -c 'print(1 \!= 2)' > out
      exit: 1
      output: |2
          File "<string>", line 1
            print(1 \!= 2)
                     ^
        SyntaxError: unexpected character after line continuation character
    - command: sqlite3 shop.db "select 1 where 1 != 2"
      exit: 1
      output: |
        Error: in prepare, unrecognized token: "\"
    - command: awk 'NF!=3' rows.csv
      exit: 2
      output: |
        awk: 1: unexpected character '\'
  silent:
    - command: python3 -c 'print(1 +)'
      exit: 1
      output: |
        SyntaxError: invalid syntax
    - command: sqlite3 shop.db '\dt'
      exit: 1
      output: |
        Error: in prepare, unrecognized token: "\"
scenario:
  needs: [python3]
  command: python3 -c 'print(1 \!= 2)' > out
  fix: python3 -c 'print(not 1 == 2)' > out
  check: |
    grep True out
