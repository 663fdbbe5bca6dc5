"""Briefs were CommonMark, where a backslash before punctuation did not print. Now it does."""

import re
import string
from collections.abc import Callable

from gm_assistant import markup

ESCAPE = re.compile(rf"```.*?```|`[^`\n]*`|\\([{re.escape(string.punctuation)}])", re.DOTALL)
"""It passes over code, where a backslash did print."""
SIGNS = "*~|#>+-.)`"
"""Those that can be markup."""
PRIVATE_USE = 0xF0000
UNHIDDEN = {PRIVATE_USE + ord(sign): sign for sign in string.punctuation}


def unescaped(text: str) -> str:
    """Where a sign would then be taken for markup and be lost, the signs keep their backslashes."""
    if (bare := _replaced(text, str)) == text:
        return text
    hidden = _replaced(text, lambda sign: chr(PRIVATE_USE + ord(sign)))
    if _printed(bare) == _printed(hidden).translate(UNHIDDEN):
        return bare
    return _replaced(text, lambda sign: "\\" + sign if sign in SIGNS else sign)


def _replaced(text: str, change: Callable[[str], str]) -> str:
    return ESCAPE.sub(lambda found: change(found[1]) if found[1] else found[0], text)


def _printed(text: str) -> str:
    """Its characters, without the spacing."""
    parts = []
    for block in markup.blocks(text):
        if isinstance(block, markup.TextTable):
            parts += [span.text for row in block.rows for cell in row for span in cell]
        else:
            parts += [block.marker, *(span.text for span in block.spans)]
    return "".join("".join(parts).split())
