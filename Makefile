PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip

.PHONY: site run test quick lint bench gallery

run: .venv/.app
	$(BIN)/mlviz serve $(ARGS)

site: .venv/.app
	$(BIN)/python deploy/start.py $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadgroup $(ARGS)

quick: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadgroup -m "not browser and not slow" $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks.startup
	$(BIN)/python -m benchmarks.c45_rules
	$(BIN)/python -m benchmarks.knn
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.upload
	$(BIN)/python -m benchmarks.large_tables
	$(BIN)/python -m benchmarks.wide_table
	$(BIN)/python -m benchmarks.lessons
	$(BIN)/python -m benchmarks.click
	$(BIN)/python -m benchmarks.endurance
	$(BIN)/python -m benchmarks.classroom --sessions 100 --seconds 60
	$(BIN)/python -m benchmarks.classroom --sessions 200 --seconds 60 --replicas 2

gallery: .venv/.dev
	$(BIN)/python -m benchmarks.gallery

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(PIP) install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(PIP) install --quiet --editable ".[dev]"
	touch $@ .venv/.app
