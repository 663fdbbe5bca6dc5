"""A piece's height, cover, opacity and going, in the words of its game."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gm_assistant import measures
from gm_assistant.battle.battlefield import MapItem
from gm_assistant.rules.manifest import Manifest
from gm_assistant.rules.situation import Cover
from gm_assistant.rules.terrain import TALLEST, Going, Opacity, SightRules, Terrain
from gm_assistant.wording import tenths
from ui.widgets.basics import Stretched, button, column, label, row
from ui.widgets.inputs import Choice, Field, distance


class TerrainForm(QWidget):
    """It gives None for a piece that is like any other of its sort, which then follows the game."""

    def __init__(self, on_change: Callable[[Terrain | None], object]) -> None:
        super().__init__()
        self._on_change, self._terrain, self._usual = on_change, Terrain(), Terrain()
        self._height = Field("Height", "", self._typed, width=46)
        self._cover = Choice[Cover]("Cover", lambda cover: self._change(cover=cover))
        self._opacity = Choice[Opacity]("Opacity", lambda opacity: self._change(opacity=opacity))
        self._going = Choice[Going]("Going", lambda going: self._change(going=going))
        self._meaning = label(look="small", wrap=True)
        self._reset = button("As usual", lambda: on_change(None), "quiet", name="Back to the game's usual terrain")
        cover, opacity, going = _captioned(self._cover), _captioned(self._opacity), _captioned(self._going)
        choices = row(
            _captioned(self._height), Stretched(cover, 6), Stretched(opacity, 5), Stretched(going, 7), spacing=4
        )
        self.setLayout(column(choices, row(Stretched(self._meaning), self._reset), spacing=2))

    def show_item(self, item: MapItem, manifest: Manifest) -> None:
        usual = manifest.terrain_of(item.sort)
        self.setVisible(usual is not None)
        self._usual = usual or Terrain()
        self._terrain = terrain = item.terrain or self._usual
        self._height.show_text(measures.unit().figure(terrain.height))
        covers = ((words, Cover(depth)) for depth, words in enumerate(manifest.covers))
        self._cover.offer(covers, min(terrain.cover, manifest.deepest_cover))
        self._opacity.offer(((each.capitalize(), each) for each in Opacity), terrain.opacity)
        goings = dict.fromkeys((*manifest.goings, terrain.going))
        self._going.offer(((each.capitalize(), each) for each in goings), terrain.going)
        self._meaning.setText(_meaning(terrain.opacity, manifest.sight))
        self._reset.setVisible(item.terrain is not None)

    def _typed(self, text: str) -> None:
        self._change(height=distance(text, "Height", 0, TALLEST))

    def _change(self, **changes: object) -> None:
        terrain = replace(self._terrain, **changes)
        self._on_change(None if terrain == self._usual else terrain)


def _captioned(control: QWidget) -> QVBoxLayout:
    return column(label(control.accessibleName(), "small"), control, spacing=0)


def _meaning(opacity: Opacity, rules: SightRules) -> str:
    match opacity:
        case Opacity.SOLID:
            return "It blocks sight up to its height."
        case Opacity.LOW if rules.low_blocks:
            return "It blocks sight, unless one of the two is at it or above it."
        case Opacity.DENSE if rules.woods:
            return f"Sight goes {tenths(rules.woods)}″ into it."
    return "It does not block sight."
