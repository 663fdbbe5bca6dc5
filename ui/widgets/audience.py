"""Who is told a thing, as a chip for each side."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_assistant.battle.audience import EVERYONE, Audience, with_reader
from ui.widgets.basics import toggle
from ui.widgets.flow import Flow


class AudienceChips(QWidget):
    """A chip for everyone and for each side, on for those who are told."""

    def __init__(self, on_change: Callable[[Audience], object]) -> None:
        super().__init__()
        self._on_change, self._chips = on_change, Flow()
        self._shown: object = None
        self.setLayout(self._chips)

    def show_audience(self, audience: Audience, sides: Mapping[str, str]) -> None:
        """`sides` has their names by id."""
        if (audience, sides) != self._shown:
            self._shown = audience, sides
            self._chips.show_only(
                toggle(name, reader in audience, partial(self._tell, audience, reader))
                for reader, name in ({EVERYONE: "Everyone"} | dict(sides)).items()
            )

    def _tell(self, audience: Audience, reader: str, is_told: bool) -> None:
        self._on_change(with_reader(audience, reader, is_told))
