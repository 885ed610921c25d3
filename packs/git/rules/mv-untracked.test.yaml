examples:
  fires:
    - command: git mv old.txt new.txt
      exit: 128
      output: 'fatal: not under version control, source=old.txt, destination=new.txt'
  silent:
    - command: git mv nothing.txt new.txt
      exit: 128
      output: 'fatal: bad source, source=nothing.txt, destination=new.txt'
scenario:
  - name: one new file
    needs: [git]
    from: repo
    setup: |
      echo draft > old.txt
    command: git mv old.txt new.txt
    check: |
      grep -qx draft new.txt
      test ! -e old.txt
  - name: with a tracked file, which mv would not stage
    needs: [git]
    from: repo
    setup: |
      echo draft > old.txt
      mkdir docs
    command: git mv a.txt old.txt docs
    expect: no-fix
  - name: a commit follows, and would lack the file
    needs: [git]
    from: repo
    setup: |
      echo draft > old.txt
    command: git mv old.txt new.txt && git commit -m Rename
    expect: no-fix
