PYTHON ?= python3
BIN := .venv/bin

.PHONY: sim test screens

sim: .venv/installed
	$(BIN)/birdtable sim

test: .venv/developing
	sh .ci/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy boot.py firmware/code.py firmware/safemode.py
	PATH="$$PATH:$(CURDIR)/.tools/bin" $(BIN)/pytest -q -n auto --dist worksteal

screens: .venv/developing
	UPDATE_SCREENS=1 $(BIN)/pytest -q tests/app/test_screens.py -k test_screens

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/developing: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e ".[dev]"
	touch $@ .venv/installed
