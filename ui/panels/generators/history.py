"""A game's latest results, kept in the settings."""

import zlib

import msgspec
from msgspec import Struct

from gm_assistant.errors import UserError
from gm_assistant.generators.batch import Batch
from ui.state.workspace import Workspace

MOST_KEPT, MOST_BYTES = 30, 1_000_000


class Past(Struct, frozen=True):
    """A result, packed small until it is asked for."""

    title: str
    packed: bytes

    def batch(self) -> Batch:
        try:
            return msgspec.json.decode(zlib.decompress(self.packed), type=Batch)
        except (zlib.error, msgspec.DecodeError) as error:
            raise UserError("That result can no longer be read. Roll it again.") from error


class RollHistory:
    """A game's latest results, newest first. A history that cannot be read starts empty."""

    def __init__(self, workspace: Workspace, system: str) -> None:
        self._workspace, self._setting = workspace, f"generator history {system}"
        self.results = workspace.recall(self._setting, list[Past]) or []

    def add(self, batch: Batch, in_place_of: Past | None = None) -> Past:
        how = "changed" if batch.seed is None else f"seed {batch.seed}"
        latest = Past(f"{batch.title[:50]} · {how}", zlib.compress(msgspec.json.encode(batch)))
        self.results = [latest, *(each for each in self.results if each is not in_place_of)][:MOST_KEPT]
        while len(self.results) > 1 and sum(len(each.packed) for each in self.results) > MOST_BYTES:
            self.results.pop()
        self._workspace.remember_json(self._setting, self.results)
        return latest
