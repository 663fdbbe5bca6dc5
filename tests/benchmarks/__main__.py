"""Prints each figure beside a baseline from the same run: `.venv/bin/python -m tests.benchmarks [NAME ...]`."""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.support import LAPTOP

BENCHMARKS = (
    "start",
    "search",
    "catalogue",
    "odds",
    "generators",
    "tracker",
    "map",
    "phones",
    "forecast",
    "printing",
    "importing",
    "library",
)

os.environ.setdefault("QT_QPA_PLATFORM", LAPTOP)
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        print()
        importlib.import_module(f"tests.benchmarks.{name}").run(Path(folder))
