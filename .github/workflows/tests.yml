# The README's test command, on each system that designers use.
name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      PIP_CONSTRAINT: ${{ github.workspace }}/.ci/constraints.txt
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # `python` is the version chosen above on every system. `python3` and `py` need not be.
      - run: python tests/run.py
