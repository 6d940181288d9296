PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: run demo test quick lint lint-scripts check-install messages bench bench-shared soak constraints
.PHONY: soak-tests soak-postgres soak-sqlite soak-pooler

run: .venv/site  ## Serve the site. Pass flags as ARGS="--port 8001"
	$(BIN)/fairwheel serve $(ARGS)

DEMO := fairwheel-demo$(if $(filter --bank,$(ARGS)),-bank)
demo: export FAIRWHEEL_DATA_DIR := $(DEMO)
demo: export FAIRWHEEL_CASHIER := $(if $(filter --bank,$(ARGS)),bank,play)
demo: export DATABASE_URL :=
demo: export FAIRWHEEL_LANGUAGES ?= en,sv,fr
demo: .venv/site $(DEMO)/sign-ins.txt  ## Serve 90 days of made-up players. ARGS=--bank takes bank transfers
	@cat $(DEMO)/sign-ins.txt
	$(BIN)/fairwheel serve $(filter-out --bank,$(ARGS))

$(DEMO)/sign-ins.txt: | .venv/site
	@mkdir -p -m 700 $(@D)
	$(BIN)/fairwheel demo > $@.part
	@mv $@.part $@

test: .venv/dev  ## All but the long tests on SQLite, then the database's on PostgreSQL
	$(PYTEST)
	TEST_DATABASE=postgres $(PYTEST) -m "database and not browser and not once and not soak"

quick: .venv/dev  ## All but the slow tests, on SQLite: no server and no browser
	$(PYTEST) -m "not slow and not soak" $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@scratch=$$(mktemp -d); trap 'rm -r $$scratch' EXIT; \
	  FAIRWHEEL_DATA_DIR=$$scratch DATABASE_URL= $(BIN)/fairwheel makemigrations --check --dry-run

lint-scripts: node_modules/.package-lock.json  ## The one target that needs Node
	npm run --silent lint

check-install:  ## Installed as an operator would, without the test tools, it must find all that it imports
	@scratch=$$(mktemp -d); trap 'rm -rf $$scratch' EXIT; cd $$scratch && \
	  $(PYTHON) -m venv venv && \
	  venv/bin/pip install --quiet --no-compile --constraint "$(CURDIR)/constraints.txt" "git+file://$(CURDIR)" && \
	  export FAIRWHEEL_DATA_DIR=data DATABASE_URL= && \
	  venv/bin/fairwheel migrate --verbosity 0 && venv/bin/fairwheel audit

messages: .venv/site  ## Update the catalogues. Start a new one with ARGS=de
	$(BIN)/python -m casino.languages.extraction $(ARGS)

bench: .venv/dev  ## Spins per second against a plain Django view, on both databases
	$(BIN)/python -m tests.benchmarks.spins $(ARGS)

bench-shared: .venv/dev  ## 200 players at one shared table, on PostgreSQL
	$(BIN)/python -m tests.benchmarks.shared_table $(ARGS)

soak: soak-postgres soak-sqlite soak-pooler soak-tests  ## The long tests, and play under faults

soak-tests: .venv/dev
	$(PYTEST) -m soak
	TEST_DATABASE=postgres $(PYTEST) -m "database and not browser and not once and soak"

soak-postgres soak-sqlite: soak-%: .venv/dev
	$(BIN)/python -m tests.simulation --database $* --seconds 600 $(ARGS)

soak-pooler: .venv/dev
	$(BIN)/python -m tests.simulation --database postgres --pooler --seconds 120 $(ARGS)

constraints: $(BIN)/python  ## Move every pin to its newest allowed version
	$(INSTALL) --upgrade --upgrade-strategy eager --editable '.[dev]'
	{ head -n 1 constraints.txt; $(BIN)/pip freeze --exclude-editable; } > constraints.new
	mv constraints.new constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Fairwheel needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --silent --no-audit --no-fund

.venv/site: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/site
