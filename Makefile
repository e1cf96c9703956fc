PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv-lowest

# We install with --no-compile, so each library is compiled when it is first imported. If that were
# not kept, every process would take three times as long to start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-methods test-lowest lint bench baselines playthroughs weights

# One stamp for each set of extras, so that `make demo` installs no more than it needs.
.venv/installed%: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --editable ".$(if $(filter -base,$*),,[$(*:-%=%)])"
	touch $@

demo: .venv/installed-base
	$(BIN)/evenhand audit nobel_run --effort quick

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses 2 --dist loadscope

test-methods: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses 2 -m slow

# Each of our lower bounds exactly, beside the newest of everything else.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	sed -nE 's/.*"([A-Za-z0-9_-]+)(\[.*\])?>=([0-9.]+).*/\1==\3/p' pyproject.toml > $(LOWEST)/bounds.txt
	$(LOWEST)/bin/python -m pip install --quiet --no-compile --constraint $(LOWEST)/bounds.txt --editable ".[dev]"
	$(LOWEST)/bin/python -m pytest $(or $(ONLY),--numprocesses 2 --dist loadscope)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

playthroughs: .venv/installed-dev
	$(BIN)/python -m tests.playthroughs

baselines: .venv/installed-base
	for study in tests/gate/baselines/*.toml; do \
	  $(BIN)/evenhand baseline $$study --out $${study%.toml}.json || exit; \
	done

TRAIN := $(BIN)/evenhand train nobel_run
WEIGHTS := configs/nobel_run/players_

weights: .venv/installed-base
	$(TRAIN) --set players=2 --games 2500000 --out $(WEIGHTS)2.weights
	$(TRAIN) --set players=4 --games 1500000 --out $(WEIGHTS)4.weights
	$(TRAIN) --set players=1 --from $(WEIGHTS)2.weights --games 100000 --out $(WEIGHTS)1.weights
	$(TRAIN) --set players=3 --from $(WEIGHTS)4.weights --games 150000 --out $(WEIGHTS)3.weights
