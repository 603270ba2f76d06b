PYTHON ?= python3
NEWER_PYTHON ?= python3.12
BIN := .venv/bin

.PHONY: run classroom test sweep newest benchmark

run: .venv/app.installed
	$(BIN)/python launcher.py $(FLAGS)

classroom: .venv/app.installed
	$(BIN)/python launcher.py --classroom $(FLAGS)

test: .venv/checks.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -c "import labs.forest; labs.forest.warm_up()"
	$(BIN)/pytest -n 2 --dist worksteal --durations 15 -m "not sweep"

sweep: .venv/checks.installed
	$(BIN)/python -c "import labs.forest; labs.forest.warm_up()"
	$(BIN)/pytest -n 2 --dist worksteal --durations 15 -m sweep

# From Python 3.12 on, pip takes a newer scikit-learn than on 3.11.
newest:
	$(NEWER_PYTHON) -m venv .venv/newest
	.venv/newest/bin/python -m pip install --quiet -r requirements-dev.txt
	.venv/newest/bin/python -c "import sklearn, labs.forest; print('scikit-learn', sklearn.__version__); labs.forest.warm_up()"
	.venv/newest/bin/pytest -n 2 --dist worksteal $$(grep -rlE 'sklearn|scikit' tests/unit tests/pages --include='test_*.py')

benchmark: .venv/checks.installed
	$(BIN)/python -m tests.benchmarks $(FLAGS)

$(BIN)/python:
	@$(PYTHON) -c "import sys; sys.version_info < (3, 11) and sys.exit('Forest Lab needs Python 3.11 or newer: try make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv

.venv/app.installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	@touch $@

.venv/checks.installed: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@ .venv/app.installed
