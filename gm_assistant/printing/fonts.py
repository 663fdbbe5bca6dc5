"""The embedded fonts, and what becomes of a character that they lack."""

import os
import struct
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFDocument
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from gm_assistant.loading import folder_of
from gm_assistant.wording import some

REGULAR, BOLD = "DejaVuSans", "DejaVuSans-Bold"
ITALIC, BOLD_ITALIC = "DejaVuSans-Oblique", "DejaVuSans-BoldOblique"
FACES = (REGULAR, BOLD, ITALIC, BOLD_ITALIC)
STAND_IN, MOST_NAMED = "\N{REPLACEMENT CHARACTER}", 8

FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)
# reportlab reads only TrueType outlines, which rules out Noto Sans CJK.
FALLBACKS = (
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "droidsansfallbackfull.ttf", "droidsansfallback.ttf", "uming.ttc"),
    *("ipag.ttf", "nanumgothic.ttf", "arial unicode.ttf", "stheiti light.ttc", "applegothic.ttf"),
    *("msyh.ttc", "simsun.ttc", "yugothr.ttc", "msgothic.ttc", "malgun.ttf"),
)

_unprintable: ContextVar[set[str]] = ContextVar("unprintable")
_font_files = threading.RLock()
"""A preview and a save can run at once, and reportlab reads each font through one cursor."""


class _SharedFont(TTFont):
    def addObjects(self, doc: PDFDocument) -> None:  # noqa: N802
        with _font_files:
            super().addObjects(doc)


def _register(name: str, file: BytesIO | str) -> frozenset[str]:
    """Gives the characters that the font has."""
    with _font_files:
        font = _SharedFont(name, file)
        pdfmetrics.registerFont(font)
    return frozenset(chr(code) for code, glyph in font.face.charToGlyph.items() if glyph)


@cache
def register_fonts() -> dict[str, frozenset[str]]:
    """Gives the characters that each of our own fonts has."""
    folder = folder_of("resources") / "fonts"
    found = {name: _register(name, BytesIO((folder / f"{name}.ttf").read_bytes())) for name in FACES}
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=ITALIC, boldItalic=BOLD_ITALIC)
    return found


@cache
def installed_fallbacks() -> list[Path]:
    folders = (os.path.expandvars(Path(folder).expanduser()) for folder in FOLDERS)
    found = {name.lower(): Path(root, name) for each in folders for root, _, names in os.walk(each) for name in names}
    return [found[name] for name in FALLBACKS if name in found]


@cache
def _fallback(path: Path) -> frozenset[str]:
    with suppress(TTFError, OSError, struct.error):
        return _register(path.name, str(path))
    return frozenset()


def _font_with(character: str, font: str) -> str | None:
    # Hebrew and Arabic would come out backwards, which is worse than a warning.
    if unicodedata.bidirectional(character) in ("R", "AL"):
        return None
    own = next((each for each in (font, REGULAR) if character in register_fonts()[each]), None)
    return own or next((path.name for path in installed_fallbacks() if character in _fallback(path)), None)


def _is_silent(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f"


@lru_cache(maxsize=4096)
def _divided(text: str, font: str) -> tuple[tuple[tuple[str, str], ...], frozenset[str]]:
    composed = unicodedata.normalize("NFC", text.replace("\t", " "))
    found = [(_font_with(each, font), each) for each in composed if not _is_silent(each)]
    shown = [(face, each) if face else (REGULAR, STAND_IN) for face, each in found]
    joined = tuple((face, "".join(each for _, each in run)) for face, run in groupby(shown, lambda pair: pair[0]))
    return joined, frozenset(each for face, each in found if not face)


def runs(text: str, font: str) -> tuple[tuple[str, str], ...]:
    """One line of text in stretches, each with a font that can print it."""
    if text.isascii() and text.isprintable():
        return ((font, text),)
    found, lacking = _divided(text, font)
    if lacking:
        _unprintable.get(set()).update(lacking)
    return found


@contextmanager
def noting_unprintable() -> Iterator[set[str]]:
    token = _unprintable.set(found := set[str]())
    try:
        yield found
    finally:
        _unprintable.reset(token)


def warning(unprintable: set[str]) -> str:
    if not unprintable:
        return ""
    named = [f"{each if each.isprintable() else ''} (U+{ord(each):04X})".strip() for each in sorted(unprintable)]
    is_cjk = any(unicodedata.name(each, "").startswith(("CJK", "HIRAG", "KATAK", "HANGUL")) for each in unprintable)
    advice = " Install the font WenQuanYi Micro Hei, and start the app again." if is_cjk else ""
    return f"Cannot print {some(named, MOST_NAMED)}, so {STAND_IN} stands in.{advice}"
