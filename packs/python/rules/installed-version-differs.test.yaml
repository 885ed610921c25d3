examples:
  fires:
    - command: python3 -c "from django.utils.encoding import force_text"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'force_text' from 'django.utils.encoding' (/usr/local/lib/python3.11/site-packages/django/utils/encoding.py)
    - command: python3 -c "from pip import get_installed_distributions"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'get_installed_distributions' from 'pip' (/usr/lib/python3/dist-packages/pip/__init__.py)
  silent:
    - command: python3 -c "from os import nothing"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
        ImportError: cannot import name 'nothing' from 'os' (/usr/lib/python3.11/os.py)
scenario:
  needs: [python3, uv]
  from: uv-greet-files
  setup: |
    echo "def hello(): pass" > wheel/greet.py
    (cd wheel && python3 -m zipfile -c ../greet-1.0-py3-none-any.whl *)
    rm -r wheel
    mkdir -p wheel/greet-2.0.dist-info
    touch wheel/greet.py wheel/greet-2.0.dist-info/RECORD
    printf 'Metadata-Version: 2.1\nName: greet\nVersion: 2.0\n' > wheel/greet-2.0.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-2.0.dist-info/WHEEL
    (cd wheel && python3 -m zipfile -c ../greet-2.0-py3-none-any.whl *)
    rm -r wheel
    uv venv -q
    uv pip install -q -f . greet
    echo greet==1.0 > requirements.txt
    echo 'from greet import hello; open("ran", "w")' > main.py
  command: .venv/bin/python main.py
  fix: uv pip install -f . -r requirements.txt && .venv/bin/python main.py
  check: |
    test -f ran
