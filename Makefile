PYTHON ?= python3
BIN := .venv/bin
UV := $(BIN)/uv

.PHONY: run install test pytest lint lock

run: install
	$(BIN)/slant demo

# Quick when nothing has changed, so every target goes through it.
install: $(UV)
	$(UV) pip install --quiet --python $(BIN)/python --requirements requirements.lock --editable .

# Side by side, since mypy alone would leave a core idle.
test:
	$(MAKE) --no-print-directory --jobs 2 lint pytest

pytest: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lock: $(UV)
	$(UV) pip compile --quiet --universal --python-version 3.11 --all-extras --group dev \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.lock pyproject.toml

$(UV):
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
