PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test

demo: .venv/ready
	@$(BIN)/python scripts/demo.py $(TEXT)

test: .venv/ready
	$(BIN)/python scripts/get_pipelines.py en_core_web_md pt_core_news_md es_core_news_md
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

.venv/ready: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python scripts/get_pipelines.py en_core_web_sm
	touch $@
