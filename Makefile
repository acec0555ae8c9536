PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin
SOURCES := voxparity assets expectations orchestration
INSTALL = $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo test lint types

demo: .venv/installed
	$(BIN)/voxparity demo

test: .venv/installed-$(EXTRAS)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/sqlfluff lint dbt_project

# mypy cannot follow the package-dir mapping, so it reads a tree of links laid out as installed.
types: .venv/installed-$(EXTRAS)
	rm -rf .typecheck/voxparity && mkdir -p .typecheck/voxparity
	cd .typecheck/voxparity && ln -s ../../voxparity/* ../../assets ../../expectations ../../orchestration .
	cd .typecheck && ../$(BIN)/mypy --config-file ../pyproject.toml

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	$(BIN)/python -m compileall -q $(SOURCES)
	touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[$*]'
	$(BIN)/python -m compileall -q $(SOURCES)
	touch $@ .venv/installed
