PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet

.PHONY: help serve test lint bounds openapi lock setup training

help: ## List the targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile

serve: $(VENV)/.runtime ## Run the service; ARGS="--port 9000" passes options
	$(BIN)/doudizhu serve $(ARGS)

test: setup ## Run the tests; ARGS="tests/engine" picks some
	$(BIN)/python -c "from doudizhu_engine import advice; advice.warm_up()"
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: setup ## Check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bounds: setup ## Run the kernels' tests with every array index checked
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest tests/search tests/solver

openapi: setup ## Write openapi.yaml from the schemas
	PYTHONUTF8=1 $(BIN)/python -m doudizhu_service.spec > openapi.yaml.new
	mv openapi.yaml.new openapi.yaml

LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
lock: $(BIN)/python ## Lock what pyproject.toml asks for; ARGS="--upgrade" moves every version on
	$(PIP) install uv
	$(LOCK) $(ARGS) pyproject.toml --output-file requirements/runtime.txt
	$(LOCK) $(ARGS) --group dev --constraints requirements/runtime.txt --output-file requirements/dev.txt

setup: $(VENV)/.dev ## Install the development tools into .venv

training: setup ## Also install PyTorch, for training and its tests
	$(PIP) install --requirement requirements/training.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: requirements/runtime.txt pyproject.toml | $(BIN)/python
	@echo "Installing the service into $(VENV)"
	$(PIP) install --requirement requirements/runtime.txt --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.runtime requirements/dev.txt requirements/oracles.txt
	@echo "Installing the development tools into $(VENV)"
	$(PIP) install --requirement requirements/dev.txt
	$(PIP) install --no-deps --requirement requirements/oracles.txt
	@# RLCard unpacks its tables on its first import, which parallel tests would race to do.
	$(BIN)/python -c "import rlcard.games.doudizhu"
	@touch $@
