examples:
  fires:
    - command: python3 -c "import distutils"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import distutils
        ModuleNotFoundError: No module named 'distutils'
    - command: python3 -c "import imp"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import imp
        ModuleNotFoundError: No module named 'imp'
    - command: python3 -c "import cgi"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import cgi
        ModuleNotFoundError: No module named 'cgi'
    - command: python3 -c "import pkg_resources"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import pkg_resources
        ModuleNotFoundError: No module named 'pkg_resources'
  silent:
    - command: python3 -c "import impala"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import impala
        ModuleNotFoundError: No module named 'impala'
scenario:
  needs: [python3, python3.8]
  setup: |
    python3 -m venv --without-pip .venv
    echo 'import pkg_resources; open("ran", "w")' > main.py
  command: .venv/bin/python main.py
  fix: python3.8 main.py
  check: |
    test -f ran
