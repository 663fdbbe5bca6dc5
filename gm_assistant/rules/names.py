"""Names match whatever their case, accents, spaces, hyphens or plural."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from gm_assistant.errors import UserError
from gm_assistant.wording import listed


def words(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(char for char in decomposed if not unicodedata.combining(char)))


def key(name: str) -> str:
    return "".join(words(name))


def spellings(name: str) -> list[str]:
    """The keys that a typed name may stand for, the likeliest first."""
    exact = key(name)
    singulars = [re.sub(ending, stem, exact) for ending, stem in (("s$", ""), ("es$", ""), ("ves$", "fe"), ("ies$", "y"))]
    return list(dict.fromkeys([exact, *singulars, exact + "s"]))


def unknown(what: str, name: str, known: Iterable[str]) -> UserError:
    by_key = {key(candidate): candidate for candidate in known}
    nearest = difflib.get_close_matches(key(name), by_key, n=3)
    if nearest:
        hint = f" Did you mean {listed((f'“{by_key[near]}”' for near in nearest), 'or')}?"
    elif 0 < len(by_key) <= 12:
        hint = f" Choose from {listed((f'“{candidate}”' for candidate in by_key.values()), 'or')}."
    else:
        hint = ""
    return UserError(f"There is no {what} called “{name}”.{hint}")
