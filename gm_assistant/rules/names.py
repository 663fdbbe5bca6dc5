"""Names match whatever their case, accents, spaces, hyphens or plural."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count

from gm_assistant.errors import UserError
from gm_assistant.wording import listed

PLURAL_ENDINGS = {"s": "", "es": "", "ves": "fe", "ies": "y", "men": "man"}


def words(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(char for char in decomposed if not unicodedata.combining(char)))


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    return "".join(words(name))


def slug(name: str) -> str:
    """The id that goes with a label: "off-table" for "Off table"."""
    return "-".join(words(name))


def spellings(name: str) -> list[str]:
    """The keys that a typed name may stand for, the likeliest first."""
    exact = key(name)
    singulars = (exact[: -len(end)] + stem for end, stem in PLURAL_ENDINGS.items() if exact[2:].endswith(end))
    return list(dict.fromkeys([exact, *singulars, exact + "s"]))


def search_words(*names: str) -> list[str]:
    """Each name both in words and run together, so that "lascannon" finds "Las-cannon"."""
    return [word for name in names for word in dict.fromkeys([*words(name), key(name)])]


def search_terms(text: str) -> list[list[str]]:
    """Ways to read a search. An entry matches when every term of one of them begins one of its words."""
    return [words(text), *([spelling] for spelling in spellings(text)[:2])] if key(text) else []


def matches(text: str, index: list[str]) -> bool:
    return any(all(any(word.startswith(term) for word in index) for term in terms) for terms in search_terms(text))


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself if it is free, and otherwise with the first free number."""
    used = set(map(key, taken))
    stem = re.sub(r" [0-9]+$", "", name)
    return next(each for each in chain([name], (f"{stem} {n}" for n in count(2))) if key(each) not in used)


def nearest(name: str, known: Iterable[str]) -> list[str]:
    import difflib  # Only a misspelling needs it.

    by_key = {key(candidate): candidate for candidate in known}
    return [by_key[near] for near in difflib.get_close_matches(key(name), by_key, n=3)]


def unknown(what: str, name: str, known: Iterable[str]) -> UserError:
    known = list({key(candidate): candidate for candidate in known}.values())
    if near := nearest(name, known):
        hint = f" Did you mean {listed((f'“{each}”' for each in near), 'or')}?"
    elif 0 < len(known) <= 12:
        hint = f" Choose from {listed((f'“{each}”' for each in known), 'or')}."
    else:
        hint = ""
    return UserError(f"There is no {what} called “{name}”.{hint}")
