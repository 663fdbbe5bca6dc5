"""Finds code and data by name. What is loaded only when it is wanted does not slow the start."""

from importlib import import_module
from pathlib import Path
from typing import Any


def loaded(source: str) -> Any:  # noqa: ANN401
    """`source` is "module:name"."""
    module, name = source.split(":")
    return getattr(import_module(module), name)


def folder_of(package: str) -> Path:
    """Ours are real folders, in a wheel and a bundle too, and importlib.resources is slow to load."""
    return Path(import_module(package).__path__[0])
