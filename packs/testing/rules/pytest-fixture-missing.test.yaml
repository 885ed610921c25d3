examples:
  fires:
    - command: pytest -q
      exit: 1
      output: |
        ==================================== ERRORS ====================================
        _________________________ ERROR at setup of test_total _________________________
        file /app/test_shop.py, line 1
          def test_total(mocker): pass
        E       fixture 'mocker' not found
        >       available fixtures: cache, capfd, capfdbinary, caplog, capsys, capsysbinary, capteesys, doctest_namespace, monkeypatch, pytestconfig, record_property, record_testsuite_property, record_xml_attribute, recwarn, subtests, tmp_path, tmp_path_factory, tmpdir, tmpdir_factory
        >       use 'pytest --fixtures [testpath]' for help on them.
  silent:
    - command: pytest nothing.py
      exit: 4
      output: |
        ERROR: file or directory not found: nothing.py
        ============================= test session starts ==============================
        platform linux -- Python 3.11.7, pytest-9.2.0, pluggy-1.7.0
        rootdir: /app
        collected 0 items
        ============================ no tests ran in 0.01s =============================
scenario:
  needs: [python3, pytest]
  setup: |
    export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
    mkdir api cli
    printf 'import pytest\n@pytest.fixture\ndef name(): return "ran"\n' > api/conftest.py
    echo 'def test_total(name): open(name, "w")' > cli/test_shop.py
  command: pytest -q cli
  fix: mv api/conftest.py . && pytest -q cli
  check: |
    test -f ran
