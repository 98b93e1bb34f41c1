PYTHON ?= python3
WORDNET ?= /usr/share/wordnet
BIN := .venv/bin
TEACHER := https://github.com/explosion/spacy-models/releases/download/en_core_web_md-3.8.0/en_core_web_md-3.8.0-py3-none-any.whl

.PHONY: demo test lint model benchmark

demo: .venv/base
	$(BIN)/collolint check --exit-zero examples/essay.md

test: .venv/dev
	$(BIN)/pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

model: corpus-is-named .venv/train build/teacher
	PYTHONPATH=build/teacher $(BIN)/python -m collolint_extractor.training "$(CORPUS)" $(STEPS) --wordnet "$(WORDNET)"

benchmark: corpus-is-named .venv/bench
	$(BIN)/python benchmarks/run.py "$(CORPUS)" $(SUITES)

.PHONY: corpus-is-named
corpus-is-named:
	$(if $(CORPUS),,$(error Name the corpus: make $(MAKECMDGOALS) CORPUS=DIR (see models/README.md)))

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev .venv/train .venv/bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$(@F)]"
	touch $@

# spaCy's models are not on PyPI.
build/teacher: | $(BIN)/python
	if command -v micromamba >/dev/null; then \
		micromamba create --yes --quiet --no-deps --prefix "$(CURDIR)/$@" --channel conda-forge spacy-model-en_core_web_md=3.8.0; \
	else \
		$(BIN)/python -m pip install --quiet --no-deps --target $@ $(TEACHER); \
	fi
