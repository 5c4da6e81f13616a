PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
RULES := $(shell find game -name '*.py') hatch_build.py scripts/compile.py scripts/native_records.py
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

# The tests start many processes, and each would otherwise parse the whole source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test lint pytest test-compiled test-browser format bench

demo: .venv/.demo
	$(BIN)/mawbound demo

run: .venv/.run
	$(BIN)/mawbound run

test: .venv/.dev
	@$(MAKE) --no-print-directory --jobs=2 lint pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/.dev
	MAWBOUND_INTERPRET=1 $(PYTEST)

test-compiled: .venv/.dev
	$(BIN)/python -m scripts.compile
	$(BIN)/python -c 'from game import compiled; assert compiled.is_in_use(), compiled.state()'
	$(PYTEST)

test-browser: .venv/.browser
	$(BIN)/pytest -q tests/browser

format: .venv/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

bench: .venv/.dev
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt $(RULES) | $(BIN)/python
	@echo "Installing, and compiling the rules. With a C compiler, this takes about a minute."
	$(INSTALL) .
	@touch $@

# These need not wait for the compiler. An install takes away the build of the one before.
.venv/.demo .venv/.dev .venv/.browser: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	MAWBOUND_INTERPRET=1 $(INSTALL) '.[$*]' --no-compile
	@rm -f .venv/.run
	@touch $@
