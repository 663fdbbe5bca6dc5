"""The pages of the manual. A built package has them among its resources, and a checkout in docs/."""

import re
from functools import cache
from pathlib import Path

from ui.widgets.theme import RESOURCES

FIRST_PAGE, KEYS_PAGE = "getting-started.md", "keys.md"


@cache
def folder() -> Path:
    return packaged if (packaged := RESOURCES / "manual").is_dir() else RESOURCES.parent / "docs"


@cache
def titles() -> dict[str, str]:
    """By file name, in the order that the first page lists them."""
    listed = re.findall(r"\]\(([\w-]+\.md)\)", source(FIRST_PAGE).rpartition("\n## ")[2])
    pages = dict.fromkeys([FIRST_PAGE, *listed, *sorted(path.name for path in folder().glob("*.md"))])
    return {name: source(name).partition("\n")[0].removeprefix("# ") for name in pages}


def source(name: str) -> str:
    return (folder() / name).read_text(encoding="utf-8")


def anchor(heading: str) -> str:
    """As GitHub makes them, so that one link serves both."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
