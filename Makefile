# Every target installs what it needs, into .venv and .tools. docs/local.md describes them.

PYTHON ?= python3
UV_VERSION := 0.13.15
UV := .tools/uv/bin/uv
SAM := .tools/sam/bin/sam
BIN := .venv/bin
LOCK := infra/locks/product.txt
INSTALL := $(UV) pip install --quiet --python .venv --constraint $(LOCK) --editable '.[local]' --requirement infra/games.txt
COMPILE := $(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
export SAM_CLI_TELEMETRY := 0
# Without bytecode each worker, and each command that a test starts, compiles all that it imports.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
# Only `deploy` may reach AWS.
OFFLINE := AWS_ACCESS_KEY_ID=local AWS_SECRET_ACCESS_KEY=local AWS_DEFAULT_REGION=us-east-1 AWS_EC2_METADATA_DISABLED=true

.PHONY: help demo quick test lint format validate build deploy bench pictures setup browser caddy lock clean

help:
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/make \1|\2/p' Makefile | awk -F'|' '{printf "%-15s %s\n", $$1, $$2}'

demo: .venv/.local ## Serve matches that are under way, and print their links
	$(BIN)/roundkeeper serve --demo $(ARGS)

quick: .venv/.dev ## Run the tests that need no moto, Chromium, Caddy or SAM, and are not slow
	$(PYTEST) -m 'not (aws or browser or slow)' $(ARGS)

# The browser's tests mostly wait, so there is one worker more than there are cores.
test: setup ## Run all tests, those in Chromium included
	$(PYTEST) --numprocesses $$(( $$(getconf _NPROCESSORS_ONLN) + 1 )) $(ARGS)

lint: .venv/.dev ## Check style, types and the direction of imports
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: .venv/.dev ## Mend what ruff can mend
	$(BIN)/ruff check --fix --exit-zero .
	$(BIN)/ruff format .

validate: .tools/sam/.ready ## Check the templates
	$(OFFLINE) $(SAM) validate --lint --region us-east-1
	$(OFFLINE) .tools/sam/bin/cfn-lint infra/deployer.yaml

build: .tools/sam/.ready .tools/lambda/.ready ## Build the functions into .aws-sam, without Docker
	$(OFFLINE) $(SAM) build --parallel

deploy: .venv/.local build ## Deploy to your AWS account; see docs/deploy.md
	$(BIN)/python -m infra.deploy $(ARGS)

bench: .venv/.dev .tools/sam/.ready .tools/lambda/.ready ## Measure speed and cost against their targets
	$(BIN)/python -m tests.bench $(ARGS)

pictures: browser ## Take the pictures of the README anew
	$(BIN)/python -m tests.pictures

setup: browser caddy .tools/sam/.ready .tools/lambda/.ready ## Install all that the tests need

browser: .venv/.dev
	@sh infra/browser.sh

caddy:
	@sh infra/caddy.sh

lock: $(UV) ## Lock the dependencies anew; ARGS=--upgrade takes the newest
	$(COMPILE) pyproject.toml --extra local --group dev --group lambda --output-file $(LOCK) $(ARGS)
	$(COMPILE) --group sam --output-file infra/locks/sam.txt $(ARGS)

clean: ## Remove what was installed and built, but no match
	rm -rf .venv .tools .aws-sam dist

# Debian's Python can make no environment without python3-venv, but may have pip.
$(UV):
	$(PYTHON) -m venv .tools/uv && .tools/uv/bin/pip install --quiet uv==$(UV_VERSION) \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools/uv uv==$(UV_VERSION)

.venv/.local: pyproject.toml $(LOCK) infra/games.txt | $(UV)
	test -x $(BIN)/python || $(UV) venv --quiet --clear --python '>=3.11' .venv
	$(INSTALL)
	@touch $@

.venv/.dev: .venv/.local
	$(INSTALL) --group dev
	@touch $@

.tools/sam/.ready: infra/locks/sam.txt | $(UV)
	$(UV) venv --quiet --clear --no-project --python '>=3.11,<3.15' .tools/sam
	$(UV) pip sync --quiet --python .tools/sam $<
	@touch $@

# The Python of the Lambda runtime, for its bytecode. uv takes the system's or pyenv's, or else fetches one.
.tools/lambda/.ready: $(LOCK) | $(UV)
	PYENV_VERSION=3.13 $(UV) venv --quiet --clear --no-project --python 3.13 .tools/lambda
	$(UV) pip install --quiet --python .tools/lambda --constraint $(LOCK) --group lambda
	@touch $@
