# Everything installs into .venv; nothing outside this folder is touched.
PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(shell find kernel -type f)
SOURCES := $(filter %.cpp,$(KERNEL)) bench/plain_census.cpp
HEADERS := $(filter %.hpp,$(KERNEL)) bench/plain_silhouettes.hpp
FLAGS := -std=c++17 -Wall -Wextra -Ikernel
ZIG := $(CURDIR)/$(BIN)/python -m ziglang c++
FOR_EACH := xargs -P $(shell getconf _NPROCESSORS_ONLN) -I{}
PYTHON_HEADERS := import sysconfig; print(sysconfig.get_path("include"))

.PHONY: install demo play test test-slow browsers test-model lint tidy cross wheel try-wheel packs words bench clean

install: .venv/installed

.venv/installed: pyproject.toml CMakeLists.txt $(KERNEL)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "Tansmith needs Python 3.11 or later. Name one with: make PYTHON=python3.12" >&2; exit 1; }
	@command -v $(firstword $(CXX)) >/dev/null || command -v c++ >/dev/null || command -v clang++ >/dev/null || { \
	  echo "Tansmith needs a C++17 compiler and found none." \
	    "On Debian or Ubuntu: apt install g++. On macOS: xcode-select --install." >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || { \
	  echo "Tansmith needs Python's venv module and found none. On Debian or Ubuntu: apt install python3-venv." >&2; exit 1; }
	@test -f "$$($(PYTHON) -c '$(PYTHON_HEADERS)')/Python.h" || { \
	  echo "Tansmith needs Python's headers and found none. On Debian or Ubuntu: apt install python3-dev." >&2; exit 1; }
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
	$(BIN)/pytest -q -rs -n auto --maxprocesses 4 -m "not browser and not slow"

test-slow: install .venv/with-test
	$(BIN)/pytest -q -rs -n auto --maxprocesses 4 -m slow

# Everything in Chromium, and then the main jobs in the others.
browsers: install .venv/with-test node_modules/.installed
	$(BIN)/pytest -q -rs -n auto --maxprocesses 4 -m browser tests/web
	BROWSERS="firefox webkit" $(BIN)/pytest -q -rs tests/web/browsers

# The extra goes in a folder of its own, so that every other test sees the plain install.
test-model: install .venv/with-test
	@test -d build/model || { rm -rf build/model.part && $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	  --no-compile --target build/model.part torch==2.13.0 'transformers>=5' && mv build/model.part build/model; }
	PYTHONPATH=build/model $(BIN)/pytest -q tests/imagining/real_model.py

lint: install .venv/with-lint .venv/with-test .venv/with-cluster node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	$(BIN)/clang-format --dry-run --Werror $(SOURCES) $(HEADERS)
	@$(MAKE) --no-print-directory tidy

# For one file: make tidy SOURCES=kernel/census/shard.cpp
tidy: .venv/with-lint
	@echo clang-tidy
	@printf '%s\n' $(SOURCES) | $(FOR_EACH) $(BIN)/clang-tidy --quiet {} -- $(FLAGS) \
	  -isystem "$$($(BIN)/python -c '$(PYTHON_HEADERS)')" -isystem "$$($(BIN)/python -m nanobind --include_dir)"

# The bindings are left out, since they need the other system's own Python headers.
cross: .venv/with-wheel
	@set -e; for target in x86_64-windows-gnu aarch64-macos; do echo "Compiling the kernel for $$target"; \
	  mkdir -p $(addprefix build/$$target/,$(sort $(dir $(KERNEL)))); \
	  printf '%s\n' $(filter-out kernel/bindings/% bench/%,$(SOURCES)) | $(FOR_EACH) $(ZIG) -target $$target $(FLAGS) \
	    -Werror -pedantic-errors -O0 -g0 -fno-sanitize=undefined -c {} -o build/$$target/{}.o; done

# Built from the sdist. Zig links an old glibc and its own C++ library, and auditwheel refuses anything newer.
wheel: .venv/with-wheel
	@test "$$(uname)" = Linux || { echo "make wheel builds for Linux. Here, use: $(BIN)/python -m build" >&2; exit 1; }
	rm -rf dist build/wheel
	CXX="$(ZIG) -target $$(uname -m)-linux-gnu.2.28" $(BIN)/python -m build --outdir build/wheel
	PATH="$(CURDIR)/$(BIN):$$PATH" auditwheel repair --plat manylinux_2_28_$$(uname -m) --only-plat -w dist build/wheel/*.whl
	cp build/wheel/*.tar.gz dist

# The wheel is installed afresh and used far from the checkout, with no compiler on the path.
try-wheel: install wheel
	@set -e; far=$$(mktemp -d); trap 'rm -rf "$$far"' EXIT; $(PYTHON) -m venv "$$far"; \
	  $(BIN)/tansmith generate -n 1000 --seed 1 --json > "$$far/expected"; cd "$$far"; \
	  bare() { env -u CC -u CXX PATH="$$far/bin" "$$@"; }; \
	  bare pip install --quiet --disable-pip-version-check --only-binary :all: "$(CURDIR)"/dist/*manylinux*.whl; \
	  bare tansmith solve --all --no-show '0,0 4,0 4,4' "$(CURDIR)"/examples/figures/* -o answers.png; \
	  bare tansmith generate -n 1000 --seed 1 --json | cmp - expected; bare tansmith book; bare tansmith export site

packs: install
	$(BIN)/python -m figures.build
	$(BIN)/python -m figures.other_sets

# To start a language: make words NEW=it
words: install
	$(BIN)/python -m tansmith.words $(NEW)

bench: install .venv/with-test .venv/with-cluster
	$(BIN)/python -m bench

clean:
	rm -rf .venv build demo dist node_modules
