name: testing
version: 1.4.0
description: 'pytest, unittest, Jest and Vitest: runners, collection, plugins and runs that test nothing'
license: MIT
x-fits: 'test_*.py *_test.py conftest.py pytest.ini *.test.[jt]s* *.spec.[jt]s* jest.config.* vitest.config.*'  # `init` suggests it where a file has such a name
