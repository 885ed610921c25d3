examples:
  fires:
    - command: pytest -q
      exit: 1
      output: |
        F                                                                        [100%]
        =================================== FAILURES ===================================
        __________________________________ test_total __________________________________
        async def functions are not natively supported.
        You need to install a suitable plugin for your async framework, for example:
          - anyio
          - pytest-asyncio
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
    pytest -p anyio.pytest_plugin --markers | grep anyio
    printf 'import pytest\n@pytest.mark.anyio\n@pytest.mark.parametrize("anyio_backend", ["asyncio"])\nasync def test_total(anyio_backend): open("ran", "w")\n' > test_shop.py
  command: pytest -q
  fix: pytest -q -p anyio.pytest_plugin
  check: |
    test -f ran
