PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip
# Neighboring tests share servers and caches, so each worker takes a long run of them.
# A test in a browser often waits, so it takes three workers to fill two cores.
PYTEST := $(BIN)/pytest -n 3 --dist worksteal

.PHONY: site run test quick lint bench gallery

run: .venv/.app
	$(BIN)/mlviz serve $(ARGS)

site: .venv/.app
	$(BIN)/python deploy/start.py $(ARGS)

test: .venv/.dev
	$(PYTEST) $(ARGS)

quick: .venv/.dev
	$(PYTEST) -m "not browser and not slow" $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/biome ci --error-on-warnings
	$(BIN)/mypy
	$(BIN)/lint-imports

# Each runs even if an earlier one has missed its target.
BENCHMARKS := startup c45_rules knn reading upload large_tables wide_table marking lessons endurance \
	first_visit controls playing click room crowd costliest classroom "classroom --sessions 200" \
	"classroom --sessions 400 --replicas 2" "classroom --sessions 200 --replicas 2 --kill"

bench: .venv/.dev
	@for each in $(BENCHMARKS); do \
		echo "== $$each"; $(BIN)/python -m benchmarks.$$each || missed="$$missed, $$each"; \
	done; test -z "$$missed" || { echo "Missed$$missed"; exit 1; }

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
