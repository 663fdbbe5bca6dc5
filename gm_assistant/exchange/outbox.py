"""The one way out for a file. It replaces only a file of its own kind, and keeps a copy of that."""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gm_assistant.disk import draft_in, move_into_place
from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.wording import listed

REPLACED = "replaced"
SIGNS = {
    "a PDF": re.compile(rb"%PDF-"),
    "a workbook": re.compile(rb"PK\x03\x04.*xl/workbook\.xml", re.DOTALL),
    "a share file": re.compile(rb'(\xef\xbb\xbf)?\s*\{.*"format"\s*:\s*"gm-assistant"', re.DOTALL),
    # UTF-16, or else anything that has no zero bytes and is neither JSON nor XML.
    "plain text": re.compile(rb'\xff\xfe|\xfe\xff|(?!\s*(\{\s*"|<\?xml))[^\0]*\Z'),
}
"""How the content of each kind of file begins. The first that fits is its kind."""


def checked_ending(path: Path, allowed: Sequence[str], what: str) -> str:
    """A name that does not end as a kind of file does, such as one from mktemp, gets the first that is allowed."""
    if not re.fullmatch(r"\.[a-z][a-z0-9]{0,7}", ending := path.suffix.lower()):
        return allowed[0]
    if ending not in allowed:
        raise UserError(f"Cannot write {what} as “{path.name}”. End the name with {listed(allowed, 'or')}.")
    return ending


class Outbox:
    """Writes the files of one command, on any thread. `inputs` are the files that the command read."""

    def __init__(self, home: Path, inputs: Sequence[Path] = ()) -> None:
        self._home, self._inputs = home, inputs
        self.kept: list[Path] = []
        """The copies of the GM's own files that were replaced."""

    @property
    def note(self) -> str:
        return " ".join(f"The former {copy.name} is kept in {copy.parent}." for copy in self.kept)

    def write(self, files: Mapping[Path, bytes]) -> None:
        """None is put in place until all have been checked and drafted."""
        with ExitStack() as drafts:
            moves = []
            for path, content in files.items():
                with _explained(path):
                    target = Path(os.path.realpath(path))
                    draft = drafts.enter_context(draft_in(target.parent))
                    if os.path.lexists(target):
                        self._make_way(path, target, content)
                        draft.touch()
                        shutil.copymode(target, draft)
                    draft.write_bytes(content)
                    moves.append((path, draft, target))
            for path, draft, target in moves:
                with _explained(path):
                    move_into_place(draft, target)

    def _make_way(self, path: Path, target: Path, content: bytes) -> None:
        def refuse(reason: str) -> UserError:
            return UserError(f"Cannot replace {path}: {reason}. Choose another name.")

        if not target.is_file():
            raise refuse("it is not a file")
        if any(map(target.samefile, self._inputs)):
            raise refuse("it is the file that is being read")
        if any(map(self._home.samefile, target.parents)):
            raise refuse("it is in GM Assistant's data folder")
        if target.suffix.lower() != path.suffix.lower():
            raise refuse(f"it is a link to {target.name}")
        if not target.stat().st_mode & 0o222:
            raise refuse("it is read-only")
        # Opening it for writing finds out now whether Windows will let it be replaced.
        with target.open("r+b") as file:
            former = file.read(limits.UNPACKED.most)
        if former in (b"", content):
            return
        if _kind_of(former) != (kind := _kind_of(content)):
            raise refuse(f"what it holds is not {kind}")
        self._keep(target, former)

    def _keep(self, target: Path, former: bytes) -> None:
        (folder := self._home / REPLACED).mkdir(exist_ok=True)
        if _is_as_printed(former):
            # Packs are printed again and again, so only the last of each name is kept, and nothing is said.
            shutil.copy2(target, folder)
        else:
            dated = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M-"), dir=folder))
            self.kept.append(Path(shutil.copy2(target, dated)))


def _kind_of(content: bytes) -> str:
    return next((kind for kind, sign in SIGNS.items() if sign.match(content)), "of the same kind")


def _is_as_printed(content: bytes) -> bool:
    """Whether it is our PDF, untouched. An editor either adds a second ending or names itself as the producer."""
    is_ours = b"/Creator (GM Assistant)" in content and b"/Producer (ReportLab" in content
    return is_ours and b"ReportLab" in content[:60] and content.count(b"%%EOF") == 1


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Choose another place."
        # Windows says no more than this of a file that another program has open.
        if isinstance(error, PermissionError) and os.path.lexists(path):
            advice = "If it is open in another program, such as Acrobat or Excel, close it and try again."
        raise UserError(f"Cannot write {path}: {error.strerror}. {advice}") from error
