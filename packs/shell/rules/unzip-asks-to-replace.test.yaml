examples:
  fires:
    - command: unzip data.zip
      exit: 1
      output: |
        Archive:  data.zip
        replace a.txt? [y]es, [n]o, [A]ll, [N]one, [r]ename:  NULL
        (EOF or read error, treating as "[N]one" ...)
  silent:
    - command: unzip nothing.zip
      exit: 9
      output: 'unzip:  cannot find or open nothing.zip, nothing.zip.zip or nothing.zip.ZIP.'
scenario:
  needs: [unzip, python3]
  setup: |
    echo new > a.txt && python3 -m zipfile -c data.zip a.txt
    echo mine > a.txt
  command: unzip data.zip
  fix: unzip data.zip -d fresh
  check: |
    grep -x new fresh/a.txt
    grep -x mine a.txt
