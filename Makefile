PYTHON ?= python3
BIN := .venv/bin
PYTEST := PATH="$$PATH:$(CURDIR)/.tools/bin" $(BIN)/pytest -q -n auto --dist worksteal
export DENO_NO_UPDATE_CHECK := 1

.PHONY: sim lint quick test emulator screens

sim: .venv/installed
	$(BIN)/birdtable sim

lint: .venv/developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy boot.py firmware/code.py firmware/safemode.py
	$(BIN)/deno lint --quiet host_tools/web/static
	$(BIN)/deno check --quiet host_tools/web/static/main.js

quick: lint
	$(PYTEST) -m "not slow and not emulator"

test: lint
	sh .ci/micropython
	$(PYTEST)

emulator: .venv/developing
	@for file in "$(PICO)" "$(PICO2)"; do test -f "$$file" || \
		{ echo "Name two files: make emulator PICO=... PICO2=..."; exit 2; }; done
	BIRDTABLE_UF2="$(PICO2)" $(PYTEST) -m emulator
	BIRDTABLE_UF2="$(PICO)" $(PYTEST) -m emulator

screens: .venv/developing
	UPDATE_SCREENS=1 $(BIN)/pytest -q tests/screen/test_screens.py -k test_screens

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/developing: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e ".[dev]"
	touch $@ .venv/installed
