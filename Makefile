PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# uv takes a quarter of pip's time, but does not read pip's settings, such as a private index.
install_editable = $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt \
	--editable $(1) || $(PIP) --editable $(1)

.PHONY: install demo dev lint test quality bench check-celery check-kills check-local check-lowest docs pin

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Digest needs Python 3.11 to 3.14: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) uv
	$(call install_editable,.)
	touch $@

.venv/.extra-%: .venv/.installed
	$(call install_editable,'.[$*]')
	touch $@

# The demo has a home of its own, made anew so that the sample is dated to today.
demo: install
	rm -rf demo
	$(BIN)/digest init demo --sample
	$(BIN)/digest refresh --home demo
	$(BIN)/digest weekly --home demo
	@echo
	@$(BIN)/digest status --home demo

dev: install
	$(BIN)/digest dev --home .

.venv/.browser: .venv/.extra-test
	scripts/install_browser.sh
	touch $@

lint: .venv/.extra-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

test:
	$(MAKE) --no-print-directory --jobs 2 lint .venv/.browser
	$(BIN)/python -m compileall -q digest_assets
	$(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4 --dist worksteal

# make quality FEEDS=folder | FROM=home [ARGS=--record]
quality: install
	$(BIN)/python -m scripts.quality $(ARGS) $(if $(FEEDS),--feeds "$(FEEDS)") $(if $(FROM),--home "$(FROM)")

# make bench [FEEDS=folder | SOURCES=sources.csv] [ARGS="growth --sizes 10000 100000"]
bench: .venv/.extra-bench
	$(BIN)/python -m bench $(ARGS) $(if $(FEEDS),--feeds "$(FEEDS)") $(if $(SOURCES),--sources "$(SOURCES)")

check-celery: .venv/.extra-celery
	$(BIN)/python -m scripts.check_celery $(if $(FEEDS),--feeds "$(FEEDS)")

# The local model's runtime, on a tiny model. `make test` skips this unless the extra is installed.
check-local: .venv/.extra-test .venv/.extra-local
	$(BIN)/pytest --quiet tests/articles/model/test_local.py

check-kills: install
	$(BIN)/python -m scripts.check_kills $(if $(FEEDS),--feeds "$(FEEDS)")

# The sample and a broad choice of tests, on the lowest versions that pyproject.toml allows.
LOWEST := build/lowest/bin
check-lowest: install
	rm -rf build/lowest && $(BIN)/uv venv --quiet --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --quiet --python $(LOWEST)/python --resolution lowest-direct --only-binary :all: \
		--editable '.[mcp,celery]'
	$(BIN)/uv pip install --quiet --python $(LOWEST)/python pytest hypothesis aiosmtpd trustme markdown-it-py
	$(LOWEST)/digest init build/lowest/home --sample
	for command in refresh weekly index export; do $(LOWEST)/digest $$command --home build/lowest/home || exit; done
	$(LOWEST)/pytest --quiet tests/text tests/feeds tests/clients tests/render tests/test_settings.py

docs: install
	$(BIN)/python -m scripts.generate_docs

# Pins the newest versions that pyproject.toml allows.
pin:
	rm -rf build/pin && $(PYTHON) -m venv build/pin
	build/pin/bin/python -m pip install --quiet uv '.[test,bench,celery,browser,local]'
	build/pin/bin/python -m pip list --format freeze --exclude digest-assets --exclude pip --exclude setuptools > constraints.txt
