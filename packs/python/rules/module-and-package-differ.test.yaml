examples:
  fires:
    - command: python3 -c "import yaml"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import yaml
        ModuleNotFoundError: No module named 'yaml'
    - command: python3 -c "import cv2"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import cv2
        ModuleNotFoundError: No module named 'cv2'
    - command: python3 -c "import PIL"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import PIL
        ModuleNotFoundError: No module named 'PIL'
    - command: python3 -c "import sklearn"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import sklearn
        ModuleNotFoundError: No module named 'sklearn'
    - command: python3 -c "import skimage"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import skimage
        ModuleNotFoundError: No module named 'skimage'
    - command: python3 -c "import bs4"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import bs4
        ModuleNotFoundError: No module named 'bs4'
    - command: python3 -c "import dotenv"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import dotenv
        ModuleNotFoundError: No module named 'dotenv'
    - command: python3 -c "import dateutil"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import dateutil
        ModuleNotFoundError: No module named 'dateutil'
    - command: python3 -c "import jwt"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import jwt
        ModuleNotFoundError: No module named 'jwt'
    - command: python3 -c "import Crypto"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import Crypto
        ModuleNotFoundError: No module named 'Crypto'
    - command: python3 -c "import fitz"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import fitz
        ModuleNotFoundError: No module named 'fitz'
    - command: python3 -c "import docx"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import docx
        ModuleNotFoundError: No module named 'docx'
  silent:
    - command: python3 -c "import yamlish"
      exit: 1
      output: |
        Traceback (most recent call last):
          File "<string>", line 1, in <module>
            import yamlish
        ModuleNotFoundError: No module named 'yamlish'
scenario:
  needs: [python3, uv]
  setup: |
    export UV_OFFLINE=1
    mkdir -p wheel/pyyaml-1.0.dist-info
    touch wheel/pyyaml.py wheel/pyyaml-1.0.dist-info/RECORD
    printf 'Metadata-Version: 2.1\nName: pyyaml\nVersion: 1.0\n' > wheel/pyyaml-1.0.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/pyyaml-1.0.dist-info/WHEEL
    mv wheel/pyyaml.py wheel/yaml.py
    (cd wheel && python3 -m zipfile -c ../pyyaml-1.0-py3-none-any.whl *)
    rm -r wheel
    uv venv -q
    echo 'import yaml; open("ran", "w")' > main.py
  command: .venv/bin/python main.py
  fix: uv pip install -f . PyYAML && .venv/bin/python main.py
  check: |
    test -f ran
