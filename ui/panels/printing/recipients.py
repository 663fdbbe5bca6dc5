"""Whose pages to show, with the length of each pack."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from gm_assistant.handouts.contents import Part
from gm_assistant.handouts.packs import Packs
from gm_assistant.measures import Length
from gm_assistant.printing.options import PrintOptions
from gm_assistant.wording import counted
from ui.panels.printing.preview import PAUSE_IN_TYPING, Job
from ui.services.background import Background
from ui.widgets.flow import Flow
from ui.widgets.recycler import Chip, Recycler, Showing


class Batch(NamedTuple):
    """All of a scenario's packs, as the GM would have them."""

    packs: Packs
    parts: frozenset[Part]
    paper: str
    options: PrintOptions
    unit: Length

    def jobs(self) -> dict[str, Job]:
        """By recipient."""
        return {
            each: Job(self.packs.request(each).only(self.parts), self.paper, self.options, self.unit)
            for each in self.packs.recipients
        }

    def lengths(self) -> dict[str, int]:
        return {recipient: job.printed().pages for recipient, job in self.jobs().items()}


class Recipients(Recycler):
    """A button for each. The pages are counted in the background, once the GM has paused."""

    def __init__(self, on_choice: Callable[[], object]) -> None:
        super().__init__(Flow())
        self.chosen = ""
        self._on_choice, self._counting = on_choice, Background(self)
        self._titles: Mapping[str, str] = {}
        self._lengths: dict[str, int] = {}
        self._batch: Batch | None = None

    def offer(self, titles: Mapping[str, str], chosen: str) -> None:
        """`titles` is by id. The first is taken if the chosen one is not among them."""
        self._titles, self.chosen = titles, chosen if chosen in titles else next(iter(titles))
        self._fill()

    def count(self, batch: Batch | None) -> None:
        if batch != self._batch:
            self._batch = batch
            self._counting.cancel()
            self._take({})
            if batch:
                self._counting.run(batch.lengths, self._take, PAUSE_IN_TYPING)

    def _take(self, lengths: dict[str, int]) -> None:
        self._lengths = lengths
        self._fill()

    def _fill(self) -> None:
        self.present(
            Showing(self._chip, (key,), (title, key == self.chosen, self._text(key)))
            for key, title in self._titles.items()
        )

    def _text(self, key: str) -> str:
        """The second line is always there, so that no button moves when the count comes."""
        if key in self._lengths:
            below = counted(self._lengths[key], "page")
        elif self._batch and key in self._batch.packs.recipients:
            below = "counting…"
        else:
            below = "by itself"
        return f"{self._titles[key]}\n{below}"

    def _chip(self, key: str) -> Chip:
        chip = Chip(partial(self._choose, key), look="")
        chip.setMinimumSize(110, 44)
        return chip

    def _choose(self, key: str, _title: str) -> None:
        self.chosen = key
        self._on_choice()
