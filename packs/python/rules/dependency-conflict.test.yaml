examples:
  fires:
    - command: pip install --find-links . greet==1.0 "greet>=2"
      exit: 1
      output: |
        The conflict is caused by:
            The user requested greet==1.0
            The user requested greet>=2
        To fix this you could try to:
        1. loosen the range of package versions you've specified
        2. remove package versions to allow pip attempt to solve the dependency conflict
        ERROR: ResolutionImpossible: for help visit https://pip.pypa.io/en/latest/topics/dependency-resolution/#dealing-with-dependency-conflicts
  silent:
    - command: pip install nothing
      exit: 1
      output: |
        Defaulting to user installation because normal site-packages is not writeable
        ERROR: Could not find a version that satisfies the requirement nothing (from versions: none)
        ERROR: No matching distribution found for nothing
scenario:
  needs: [python3]
  from: venv-with-greet
  setup: |
    mkdir -p wheel/shop-1.0.dist-info
    touch wheel/shop.py wheel/shop-1.0.dist-info/RECORD
    printf 'Metadata-Version: 2.1\nName: shop\nVersion: 1.0\nRequires-Dist: greet<2\n' > wheel/shop-1.0.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/shop-1.0.dist-info/WHEEL
    (cd wheel && python3 -m zipfile -c ../shop-1.0-py3-none-any.whl *)
    rm -r wheel
    mkdir -p wheel/greet-2.0.dist-info
    touch wheel/greet.py wheel/greet-2.0.dist-info/RECORD
    printf 'Metadata-Version: 2.1\nName: greet\nVersion: 2.0\n' > wheel/greet-2.0.dist-info/METADATA
    printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' > wheel/greet-2.0.dist-info/WHEEL
    (cd wheel && python3 -m zipfile -c ../greet-2.0-py3-none-any.whl *)
    rm -r wheel
  command: python3 -m pip install -f . shop greet==2.0
  fix: python3 -m pip install -f . shop greet
  check: |
    test -d .venv/lib/*/site-packages/greet-1.0.dist-info
    test -f .venv/lib/*/site-packages/shop.py
