"""From bytes to text, or to the parts of a zip. Nothing is ever unpacked on to the disk."""

import io
import re
import unicodedata
import zipfile
from contextlib import suppress

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WESTERN = "cp1252"
UNSEEN = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\u200b\u2060\ufeff\ufffe\uffff]")


def tidy(text: str) -> str:
    """On one line, with single spaces and nothing that cannot be seen."""
    return " ".join(UNSEEN.sub("", unicodedata.normalize("NFC", text)).split())


def decoded(content: bytes) -> tuple[str, str]:
    """The text, with plain line endings, and its encoding where that had to be guessed."""
    if content.startswith(OLD_EXCEL):
        raise UserError("This is an old or encrypted Office file. Save it as xlsx or CSV.")
    text, guess = "\0", ""
    with suppress(UnicodeDecodeError):
        text = content.decode("utf-8-sig")
    if "\0" in text:
        text, guess = _guessed(content)
    return re.sub("\r\n?", "\n", text).rstrip("\x1a"), guess


def _guessed(content: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    matches = from_bytes(content)
    if (best := matches.best()) is None or "\0" in str(best):
        raise UserError("The file is neither text, xlsx nor a BattleScribe roster. Save it as one of those.")
    # A few accents fit many code pages equally well, and then the commonest is the best bet.
    western = (each for each in matches if WESTERN in each.could_be_from_charset and each.chaos <= best.chaos + 0.02)
    if not best.encoding.startswith("utf") and next(western, None):
        return content.decode(WESTERN), WESTERN
    return str(best), "" if best.encoding.startswith("utf") else best.encoding


def unzipped(content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = [part for part in archive.infolist() if not part.is_dir()]
            limits.PARTS.check(len(parts))
            limits.UNPACKED.check(sum(part.file_size for part in parts))
            # Only these two methods stop unpacking at the size that is asked for.
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
                raise UserError("The file is zipped by an unusual method. Unzip it first.")
            return {part.filename: archive.open(part).read(part.file_size) for part in parts}
    except UserError:
        raise
    except Exception as error:  # zipfile has no one error for a damaged archive.
        raise UserError(f"The file is not an xlsx workbook or a zipped roster that can be read ({error}).") from error
