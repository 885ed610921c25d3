examples:
  fires:
    - {command: python main.py, given: &bare {programs: [python3], files: []}}
    - {command: "echo 'print(1)' > a.py && python a.py", given: *bare}
  silent:
    - {command: python main.py, given: {programs: [python, python3], files: []}}
    - {command: python3 main.py, given: *bare}
    - {command: python3.12 main.py, given: *bare}
    - {command: env/bin/python main.py, given: *bare}
    - {command: source env/bin/activate && python main.py, given: *bare}
    - {command: uv run python main.py, given: *bare}
    - {command: PATH=env/bin:$PATH python main.py, given: *bare}
    - {command: python main.py || python3 main.py, given: *bare}
scenario:
  - name: only python3
    needs: [python3]
    from: only-python3
    command: python main.py
    check: test -f ran
  - name: both
    needs: [python3]
    from: only-python3
    setup: /bin/ln -s "$(type -P python3)" ~/few/python
    command: python main.py
    expect: silent
  - name: the project has an environment of its own
    needs: [python3]
    from: only-python3
    setup: "> poetry.lock"
    command: python main.py
    expect: silent
