PYTHON ?= python3
# Processes that run tests. Two cores need more than two, because many tests mostly wait.
WORKERS ?= 4
BIN := .venv/bin
# Stamps of what the virtualenv holds: what running needs, and also the tools of development.
RUNTIME := .venv/.runtime
TOOLS := .venv/.tools
# Some images set it, and each process that runs tests would then compile all the code again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run test test-all lint faults bench clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile

run: $(RUNTIME) ## Start Kafka, Postgres, every service and a demo seller (flags: ARGS="--port 9000")
	@exec $(BIN)/reenvio dev $(ARGS)

test: $(TOOLS) ## Run all but the slow tests, on real Kafka and Postgres (some: ARGS="-k retry")
	$(BIN)/pytest -n $(WORKERS) -m "not slow" $(ARGS)

test-all: $(TOOLS) ## Run all that `make test` leaves out: the longer fault scenarios, the upgrade and other slow ones
	$(BIN)/pytest -n $(WORKERS) -m slow $(ARGS)

lint: $(TOOLS) ## Check style, types and the layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy libs services
	$(BIN)/lint-imports

faults: $(TOOLS) ## Run the long fault suite
	$(BIN)/python -m tests.faults.long $(ARGS)

bench: $(TOOLS) ## Measure speed, delays and size (the main figures only: ARGS=quick)
	$(BIN)/python -m tests.benchmarks $(ARGS)

clean: ## Remove the virtualenv, caches and the data of `make run`
	rm -rf .venv .reenvio dist .*_cache .hypothesis .schemathesis
	find libs services tests -name __pycache__ -prune -exec rm -rf {} +

$(RUNTIME): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Reenvio needs Python 3.11 or later: name one, as in `make PYTHON=python3.12 run`")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

$(TOOLS): $(RUNTIME)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@
