PYTHON ?= python3
UV := .uv/bin/uv
# uv builds .venv from the lock file, and brings it up to date before each command.
RUN := $(UV) run --locked --all-extras --python $(PYTHON)

.PHONY: run install test lint

run: $(UV)
	$(RUN) slant demo

install: $(UV)
	$(RUN) slant --version

test: lint
	$(RUN) pytest --numprocesses 2 --dist loadfile

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv
