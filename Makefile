# Everything installs into .venv; nothing outside this folder is touched.
PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(shell find kernel -type f)

.PHONY: install demo play test lint try-wheel packs bench clean

install: .venv/installed

.venv/installed: pyproject.toml CMakeLists.txt $(KERNEL)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "Tansmith needs Python 3.11 or later. Name one with: make PYTHON=python3.12" >&2; exit 1; }
	@command -v $(firstword $(CXX)) >/dev/null || command -v c++ >/dev/null || command -v clang++ >/dev/null || { \
	  echo "Tansmith needs a C++17 compiler and found none." \
	    "On Debian or Ubuntu: apt install g++. On macOS: xcode-select --install." >&2; exit 1; }
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing into .venv and compiling the kernel. The first time takes a minute or two."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/with-%: pyproject.toml | .venv/installed
	@$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]["$*"], sep="\n")' > $@.txt
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement $@.txt
	@touch $@

node_modules/.installed: package.json
	@if command -v npm >/dev/null; then npm install --silent --no-package-lock --no-audit --no-fund && touch $@; fi

demo: install
	@mkdir -p demo
	$(BIN)/tansmith solve --all --show examples/figures/* -o demo/answers.png

play: install
	$(BIN)/tansmith play

test: install .venv/with-test .venv/with-cluster node_modules/.installed
	$(BIN)/pytest -q -rs -n auto --maxprocesses 4

lint: install .venv/with-lint .venv/with-test .venv/with-cluster node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# A wheel built from the sdist, installed afresh and used far from the checkout.
try-wheel: install .venv/with-lint
	rm -rf dist && $(BIN)/python -m build --quiet
	@set -e; far=$$(mktemp -d); trap 'rm -rf "$$far"' EXIT; $(PYTHON) -m venv "$$far"; \
	  "$$far/bin/pip" install --quiet --disable-pip-version-check dist/*.whl; cd "$$far"; \
	  bin/tansmith solve --all --no-show '0,0 4,0 4,4' -o answers.png; bin/tansmith book; bin/tansmith export site

packs: install
	$(BIN)/python -m figures.build

bench: install .venv/with-test .venv/with-cluster
	$(BIN)/python -m bench

clean:
	rm -rf .venv build demo dist node_modules
