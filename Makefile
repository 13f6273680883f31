# `make run` and `make test` each do all the set-up that a fresh machine needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
# It lints and formats the workbench's scripts and styles.
BIOME := npx --yes @biomejs/biome@2.6.11

.PHONY: run test setup pango node reference

run: setup
	$(BIN)/mechforge build -o output

test: setup node
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIOME) ci --error-on-warnings --config-path .ci templates/workbench
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

# Rewrites the JSON Schemas and the reference pages from the code.
reference: $(READY)
	$(BIN)/python -m tests.reference

setup: $(READY) pango

$(READY): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "MechForge needs Python 3.11 or later. Name one: make run PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh .ci/install-system venv
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

pango: $(READY)
	@$(BIN)/python -c 'import weasyprint' >/dev/null 2>&1 || sh .ci/install-system pango || \
		echo "Going on without Pango: sheets print through Edge, Chrome or Chromium, or else as HTML."

node:
	@command -v npx >/dev/null || sh .ci/install-system npm
