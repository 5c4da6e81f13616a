PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

# `make run` runs a compiled copy of the source. Its folder is named after a checksum of all that
# goes into it, so after any change a new one is built.
PACKAGED := balance bot cogs db game hatch_build.py pyproject.toml
CHECKSUM := $(shell find $(PACKAGED) -type f ! -name '*.pyc' -exec cksum {} + | sort | cksum | tr ' ' -)
BUILD := .venv/build-$(CHECKSUM)

# The tests start many processes, and each would otherwise parse the whole source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test lint pytest test-wheel test-browser format bench

demo: .venv/.demo
	$(BIN)/mawbound demo

run: $(BUILD)/.done
	PYTHONPATH=$(BUILD) $(BIN)/mawbound run

test: .venv/.dev
	@$(MAKE) --no-print-directory --jobs=2 lint pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

test-wheel: .venv/.dev
	$(BIN)/pytest -q tests/wheel

test-browser: .venv/.browser
	$(BIN)/pytest -q tests/browser

format: .venv/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

bench: .venv/.dev
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP_INSTALL) --editable .
	@touch $@

.venv/.demo .venv/.dev .venv/.browser: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP_INSTALL) --editable '.[$*]' --no-compile
	@touch $@

$(BUILD)/.done: .venv/.run
	@echo "Building. With a C compiler, this takes about a minute."
	@rm -rf .venv/build-*
	$(PIP_INSTALL) --no-deps --target $(BUILD) .
	@touch $@
