PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest --numprocesses=auto --dist=worksteal

.PHONY: run test test-all test-postgres lint

# Options go in ARGS, as in: make run ARGS="--port 8041"
run: .venv/installed
	$(BIN)/lama-scorer serve $(ARGS)

# The quick tests, with one whole game in a browser. tests/conftest.py says which those are.
test: .venv/installed-dev
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/installed-dev
	$(PYTEST) $(ARGS)

test-postgres: .venv/installed-dev
	$(BIN)/python -m scripts.postgres $(PYTEST) tests/integration $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.11 ci --config-path=.ci/biome.json lama_scorer/web/static

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name it with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev,gunicorn,postgres]"
	@touch $@ .venv/installed
