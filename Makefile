PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
DENO := DENO_TLS_CA_STORE=system,mozilla DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
# Or each process that a test starts would compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: site serve test oldest browsers snapshots lint bench tables labeller

site: .venv/has-papershelf
	$(BIN)/python build.py $(ARGS)

serve: .venv/has-papershelf
	$(BIN)/python build.py serve $(ARGS)

test: .venv/has-test node_modules
	$(BIN)/python tests/chromium.py
	$(BIN)/python -m pytest -n auto --dist loadgroup $(ARGS)

# Builds and checks this catalog with the lowest version that each dependency is declared to have.
oldest: .venv/has-oldest
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/oldest
	$(BIN)/uv pip install --quiet --python .venv/oldest --resolution lowest-direct .
	.venv/oldest/$(notdir $(BIN))/papershelf build --locked
	.venv/oldest/$(notdir $(BIN))/papershelf check

browsers: .venv/has-browsers
	$(shell command -v xvfb-run >/dev/null && echo xvfb-run -a) $(BIN)/python -m pytest tests/browsers/journeys.py $(ARGS)

snapshots: .venv/has-test
	RENEW_SNAPSHOTS=1 $(BIN)/python -m pytest tests/snapshots

lint: .venv/has-lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(DENO) lint
	$(DENO) fmt --check
	$(DENO) run -A node_modules/typescript/bin/tsc --checkJs --project tsconfig.json

bench: .venv/has-bench
	$(BIN)/python tests/chromium.py
	$(BIN)/python -m compileall -q papershelf
	$(BIN)/python -m benchmarks $(ARGS)

tables: .venv/has-papershelf
	$(BIN)/python scripts/make_tables.py $(or $(ARGS),../shared/data/corpus/papers.jsonl.xz ../shared/data/listings-facts.jsonl)

labeller: .venv/has-papershelf
	$(BIN)/python scripts/train_labeller.py $(or $(ARGS),../shared/data/corpus/papers.jsonl.xz $(wildcard ../shared/data/*exports/*.*))

.venv/has-papershelf: pyproject.toml hatch_build.py
	test -d $(BIN) || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(BIN)/python -m pip install --quiet --no-compile --editable .
	touch $@

.venv/has-%: .venv/has-papershelf
	$(BIN)/python -m pip install --quiet --no-compile --group $*
	touch $@

node_modules: package.json | .venv/has-papershelf
	$(BIN)/python -m pip install --quiet --no-compile --group deno
	$(DENO) install --quiet
	touch $@
