PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# A Python newer than the pinned versions has no wheels of them, and pip would start compiling.
# http-ece is plain Python, and has no wheel at all.
install = $(PIP_INSTALL) --only-binary :all: --no-binary http-ece -c constraints.txt -e '$(1)' || { \
  echo "The versions in constraints.txt could not be installed. Trying the newest ones ..."; \
  $(PIP_INSTALL) --prefer-binary -e '$(1)'; }
# A file stays in one process, so that its tests share the servers that it starts.
# Many tests wait for a server or a browser, so two cores keep three processes busy.
PARALLEL := -n 3 --dist loadfile --no-loadscope-reorder

.PHONY: run test test-postgres test-js load lint messages

run: .venv/installed
	@exec $(BIN)/tokenflip serve --host $(HOST) --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest $(PARALLEL) $(ARGS)

test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.on_postgres $(PARALLEL) --second-database $(ARGS)

test-js:
	node --test tests/js/*.test.js

load: .venv/installed-dev
	$(BIN)/python -m benchmarks.load $(ARGS)

messages: .venv/installed-dev
	DJANGO_SETTINGS_MODULE=tokenflip_site.settings $(BIN)/python -m tools.catalogues

# These load the settings, which must not touch a real site's data.
lint messages: export TOKENFLIP_DATA_DIR := $(CURDIR)/.venv/lint-data
lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/tokenflip makemigrations --check --dry-run
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

node_modules/installed: package.json
	npm install --no-audit --no-fund --loglevel error
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "Token Flip needs Python 3.11 or newer. Install it, then run: make run PYTHON=python3.11" >&2; exit 1; }
	@$(PYTHON) -m venv .venv >/dev/null 2>&1 || { rm -rf .venv; \
	  echo "Python could not create .venv. On Debian or Ubuntu run: sudo apt install python3-venv" >&2; exit 1; }

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Token Flip into .venv ..."
	@$(call install,.)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Token Flip and its test tools into .venv ..."
	@$(call install,.[dev])
	@touch $@ .venv/installed
