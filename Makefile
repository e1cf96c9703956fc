PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-methods lint bench baselines playthroughs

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
