# Each target sets up what it needs in .venv. All that must be installed is Python and make.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal
NODE_TOOLS := tests/lint/node_modules
STUBS := micropython-rp2-rpi-pico-w-stubs==1.25.*
# Only a PORT typed after `make` counts: an exported one is usually a web server's.
PORT_OPTION := $(if $(filter command line,$(origin PORT)),--port "$(PORT)")
# The tests start Python hundreds of times, which is quicker with cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run flash dev test test-engine test-firmware test-all lint soak emulate bench hardware screenshots clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-14s %s\n", $$1, $$2}' Makefile

run: .venv/tool ## Open the virtual table and the scoreboard (ARGS=--demo to watch a game)
	$(BIN)/sixfour sim $(ARGS)

flash: .venv/tool ## Install the firmware on a Pico (PORT=... to choose one)
	$(BIN)/sixfour flash $(PORT_OPTION) $(ARGS)

dev: .venv/tool ## Run the checkout's firmware on a Pico, without installing it
	$(BIN)/sixfour dev $(PORT_OPTION)

test: .venv/test ## Run the quick tests
	$(PYTEST) -m "not slow" $(ARGS)

test-engine: .venv/test ## Run the engine's quick tests
	$(PYTEST) -m "not slow" tests/engine $(ARGS)

test-firmware: .venv/test ## Run the firmware's quick tests
	$(PYTEST) -m "not slow" tests/firmware $(ARGS)

test-all: .venv/all $(NODE_TOOLS) ## Run the slow tests, then the host's on other Pythons and libraries
	$(PYTEST) -m slow $(ARGS)
	$(if $(ARGS),,$(BIN)/python -m tests.other_pythons)

lint: .venv/all $(NODE_TOOLS) ## Check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --config-file firmware/mypy.ini
	npm --prefix tests/lint run --silent lint

soak: .venv/all $(NODE_TOOLS) ## Run the quick and slow tests with every sweep whole
	SOAK=1 $(PYTEST) -rP $(ARGS)

emulate: .venv/all ## Flash and play on an emulated RP2040 (UF2=MicroPython's image, or a folder of them)
	$(BIN)/python -m tests.emulate $(if $(UF2),"$(UF2)") $(ARGS)

bench: .venv/all ## Print each figure beside its goal (UF2=... for the emulated ones)
	UF2="$(UF2)" $(BIN)/python -m tests.bench $(ARGS)

hardware: .venv/all ## Rebuild the diagrams, board, case and label
	$(BIN)/python -m hardware $(ARGS)

screenshots: .venv/all ## Remake the manual's pictures of the pages
	$(BIN)/python -m tests.host.web.screenshots

clean: ## Remove the set-up and the caches
	rm -rf .venv .hypothesis .mypy_cache .pytest_cache .ruff_cache build dist $(NODE_TOOLS)

.venv/tool: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "sixfour needs Python 3.11 or later: try make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { echo "Python's venv is missing. On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }
	$(PYTHON) -m venv .venv
	$(PIP) -e .
	@touch $@

# pip reads dependency groups from 25.1 on.
.venv/test: .venv/tool
	$(PIP) 'pip>=25.1'
	$(PIP) --group test
	$(BIN)/python -m tests.support.micropython
	@touch $@

.venv/all: .venv/test
	$(PIP) --group all
	$(PIP) --upgrade --target .venv/typings '$(STUBS)'
	@touch $@

$(NODE_TOOLS): tests/lint/package-lock.json
	@command -v npm >/dev/null || { echo "Checking the pages needs Node.js 18 or later, with npm"; exit 1; }
	npm --prefix tests/lint ci --silent
	@touch $@
