examples:
  fires:
    - command: ctest --output-on-failure
      exit: 0
      output: |
        Test project /app
        No tests were found!!!
    - command: ctest --test-dir build -R price
      exit: 0
      output: |
        Test project /app/build
        No tests were found!!!
    - command: ctest
      exit: 0
      output: |
        No test configuration file found!
  silent:
    - command: ctest --test-dir build
      exit: 0
      output: |
        Test project /app/build
        100% tests passed, 0 tests failed out of 1
scenario:
  - name: in the source folder
    needs: [cmake, ctest, make]
    from: project
    setup: cmake -B build
    command: ctest --output-on-failure
    check: test -f build/tested
  - name: the filter fits no test
    needs: [cmake, ctest, make]
    from: project
    setup: cmake -B build
    command: ctest --test-dir build -R price
    expect: no-fix
  - name: two build folders
    needs: [cmake, ctest, make]
    from: project
    setup: cmake -B build && cmake -B build-debug
    command: ctest -R total
    expect: no-fix
