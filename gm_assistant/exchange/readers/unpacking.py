"""From bytes to text, or to the parts of a zip. Nothing is ever unpacked on to the disk."""

import codecs
import io
import re
import unicodedata
import zipfile

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import CODE_PAGES
from gm_assistant.wording import listed

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
UNSEEN = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\u200b\u2060\ufeff\ufffe\uffff]")


def tidy(text: str) -> str:
    """On one line, with single spaces and nothing that cannot be seen."""
    return " ".join(UNSEEN.sub("", unicodedata.normalize("NFC", text)).split())


def decoded(content: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, with plain line endings, and its encoding."""
    import chardet

    if content.startswith(OLD_EXCEL):
        raise UserError("This is an old or encrypted Office file. Save it as xlsx or CSV.")
    if not encoding:
        # DOS ends a text with Ctrl+Z, which is no part of it.
        found = chardet.detect(
            content.rstrip(b"\x1a"), max_bytes=len(content) + 1, include_encodings=[*UNICODE, *CODE_PAGES]
        )
        encoding = found["encoding"] or ""
    if not encoding:
        raise UserError("The file is neither text, xlsx nor a BattleScribe roster. Save it as one of those.")
    try:
        text = content.decode(encoding)
    except LookupError as error:
        raise UserError(f"There is no encoding called “{encoding}”. Try {listed(CODE_PAGES, 'or')}.") from error
    except ValueError as error:
        raise UserError(f"The file is not text in the encoding {encoding}. Name another.") from error
    return re.sub("\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a"), codecs.lookup(encoding).name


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
