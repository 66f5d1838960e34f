PYTHON ?= python3
# Which PyTorch `make test-transformer` installs: a version, or a CPU build.
TORCH ?= torch
BIN := .venv/bin

.PHONY: demo test test-transformer

demo: .venv/installed
	@$(BIN)/python scripts/get_pipelines.py en_core_web_sm
	@$(BIN)/python scripts/demo.py $(TEXT)

test: .venv/ready
	$(BIN)/python scripts/get_pipelines.py en_core_web_md pt_core_news_md es_core_news_md
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile -m "not transformer"

test-transformer: .venv/ready
	$(BIN)/python scripts/get_pipelines.py pt_core_news_md
	$(BIN)/python -m pip install --quiet --no-compile "$(TORCH)" --editable ".[teach]"
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 -m transformer

.venv/installed: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --editable .
	touch $@

.venv/ready: .venv/installed
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[dev]"
	$(BIN)/python scripts/get_pipelines.py en_core_web_sm
	touch $@
