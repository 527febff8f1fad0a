PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test lint bench gallery

demo: .venv/installed
	$(BIN)/statreel render least-squares shuffle-test bootstrap galton

test: lint
	scripts/system-packages browser
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(SECTIONS)

gallery: .venv/installed
	$(BIN)/python scripts/gallery.py

.venv/installed: pyproject.toml constraints.txt .python-version
	PYTHON=$(PYTHON) scripts/system-packages
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev,voice]'
	touch $@
