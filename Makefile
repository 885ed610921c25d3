PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test scenarios agreement lint

demo: .venv/base.stamp
	$(BIN)/cauter demo

test: .venv/test.stamp
	$(BIN)/pytest -n auto --dist worksteal

scenarios: .venv/test.stamp
	$(BIN)/pytest -n auto tests/official/every_scenario.py

agreement: .venv/test.stamp
	CAUTER_TEST_EVERY_RULE=1 $(BIN)/pytest tests/sandbox/test_agreement.py

lint: .venv/test.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/base.stamp: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/test.stamp: .venv/base.stamp
	$(BIN)/pip install --quiet --editable '.[test,lint,mcp]'
	$(BIN)/pip install --quiet --editable '.[embeddings]' || echo "The embeddings extra did not install; its tests will skip."
	touch $@
