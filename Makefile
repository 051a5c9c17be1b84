PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test notebooks bench browser

run: .venv/with-app
	$(BIN)/histogram-explorer

test: .venv/with-dev browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist loadfile

notebooks: .venv/with-notebooks
	$(BIN)/jupyter lab notebooks

bench: .venv/with-dev browser
	$(BIN)/python -m benchmarks $(if $(DOTMARK),--dotmark "$(DOTMARK)") $(ONLY)

# Chromium from PATH; failing that Playwright's own build; failing that the system's package.
browser: .venv/with-dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/playwright install --with-deps chromium \
		|| (apt-get update && apt-get install -y chromium)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".$(if $(filter app,$*),,[$*])"
	touch $@
