examples:
  fires:
    - command: make
      exit: 2
      output: 'Makefile:2: *** missing separator.  Stop.'
  silent:
    - command: make
      exit: 2
      output: 'make: *** No targets specified and no makefile found.  Stop.'
scenario:
  - name: one line
    needs: [make, perl]
    setup: |
      printf 'all:\n    echo "a    b" > out\n' > Makefile
    command: make
    check: |
      grep -x "a    b" out
  - name: several recipes
    needs: [make, perl]
    setup: |
      printf 'NAME := a \\\n  b\nall: first\n  echo $(NAME) >> out\n  echo last >> out\nfirst:\n  echo first > out\n' > Makefile
    command: make
    check: |
      test "$(xargs < out)" = "first a b last"
  - name: a conflict marker
    needs: [make, perl]
    setup: |
      printf '<<<<<<< HEAD\nall:\n' > Makefile
    command: make
    expect: no-fix
  - name: in another folder
    needs: [make, perl]
    setup: |
      mkdir lib && printf 'all:\n    true\n' | tee Makefile > lib/Makefile
    command: make -C lib
    expect: no-fix
  - name: an indented condition, which a tab would make a command
    needs: [make, perl]
    setup: |
      printf 'all:\n  ifdef CI\n    true\n  endif\n    true\n' > Makefile
    command: make
    expect: no-fix
