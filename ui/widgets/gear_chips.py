"""A model's gear, as chips that a click takes away."""

from collections.abc import Callable, Sequence
from functools import partial

from gm_assistant.forces.roster import Item
from ui.widgets.basics import button
from ui.widgets.flow import Flow


class GearChips(Flow):
    def __init__(self, on_remove: Callable[[Item], object]) -> None:
        super().__init__()
        self._on_remove = on_remove
        self._shown: Sequence[Item] = ()

    def show_items(self, items: Sequence[Item]) -> None:
        if items != self._shown:
            self._shown = items
            self.show_only(
                button(f"{item}  ×", partial(self._on_remove, item), "chip", name=f"Remove {item.entry.name}")
                for item in items
            )
