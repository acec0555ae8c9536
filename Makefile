PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin
INSTALLED := .venv/installed-$(EXTRAS)

.PHONY: demo test lint types

demo: .venv/installed
	$(BIN)/voxparity demo

test: $(INSTALLED)
	$(BIN)/pytest -n 2

lint: $(INSTALLED) types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/sqlfluff lint dbt_project

# mypy cannot follow the package-dir mapping, so it reads a tree of links laid out as installed.
types:
	rm -rf .typecheck/voxparity && mkdir -p .typecheck/voxparity
	ln -s "$(CURDIR)"/voxparity/* "$(CURDIR)"/assets "$(CURDIR)"/expectations "$(CURDIR)"/orchestration .typecheck/voxparity/
	cd .typecheck && ../$(BIN)/mypy --config-file ../pyproject.toml
