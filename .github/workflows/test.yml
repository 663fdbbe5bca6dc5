name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11"]
        include:
          - system: ubuntu-latest
            python: "3.15"
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Test
        run: python run.py test ${{ runner.os == 'Linux' && '--need-browser' || '' }}
      - name: Check style, types and layers
        if: runner.os == 'Linux'
        run: |
          source .venv/bin/activate
          ruff check .
          ruff format --check .
          mypy
          lint-imports
          npm ci --no-audit --no-fund
          npm run check
      - name: Install the libraries that a Linux bundle takes in
        if: runner.os == 'Linux'
        run: python -c "import run; run.install_system_packages(run.missing_packages(for_a_window=True))"
      - name: Build and try the wheel and the bundle
        run: python packaging/build.py
      - name: Pack them, since an upload drops links and the right to run a file
        run: tar -czf gm-assistant.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: gm-assistant-${{ matrix.system }}
          path: gm-assistant.tar.gz
          retention-days: 14
