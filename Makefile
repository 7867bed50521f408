PYTHON ?= python3
VENV ?= .venv
# On Linux the default torch is a CUDA build of several GB. Set this to PyTorch's CPU index for a small one.
TORCH_INDEX ?=

BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Without Node, the JavaScript is neither checked nor tested.
NPM := $(shell command -v npm)
NPM_INSTALL := npm ci --silent --no-audit --no-fund

.PHONY: demo test lint docs bench

demo: $(VENV)/.train
	$(BIN)/python train.py configs/demo.yaml

# Both builds of the engine compile on one core, while the other installs and checks.
# Three workers keep two cores busy, since many tests wait for a process or a browser.
test: $(VENV)/.train
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -c 'from ty_env import Game; Game(1); Game(1, packs=["house"])' & \
		$(MAKE) lint docs $(VENV)/.tianshou && wait $$!
	$(if $(NPM),$(NPM_INSTALL) --prefix agents/javascript)
	NUMBA_BOUNDSCHECK=1 OMP_NUM_THREADS=1 $(BIN)/python -m pytest -q -n 3 --dist loadfile

lint: $(VENV)/.dev $(if $(NPM),node_modules/.package-lock.json)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(if $(NPM),npm run --silent lint)

docs: $(VENV)/.docs
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --doctree-dir build/doctrees docs build/site

bench: $(VENV)/.dev
	$(INSTALL) --editable '.[bench]'
	$(BIN)/python benchmarks/speed.py

$(VENV)/.train: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) $(if $(TORCH_INDEX),--index-url $(TORCH_INDEX)) torch==2.13.0
	$(INSTALL) --editable '.[train]'
	touch $@

$(VENV)/.dev: $(VENV)/.train
	$(INSTALL) --editable '.[dev,web,window,ray,openspiel,kit]'
	touch $@

$(VENV)/.docs: $(VENV)/.train
	$(INSTALL) --editable '.[docs]'
	touch $@

# Tianshou needs an older pandas than the rest, so it has a folder that only its own tests put on the path.
$(VENV)/.tianshou: tests/libraries/tianshou.txt | $(VENV)/.dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --upgrade \
		--target $(VENV)/tianshou --requirement $<
	touch $@

node_modules/.package-lock.json: package-lock.json
	$(NPM_INSTALL)
