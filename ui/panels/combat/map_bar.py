"""The range, cover and sight that the map gives the calculator, each with its reason. The GM's tape overrules it."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QWidget

from gm_assistant.battle import tokens
from gm_assistant.battle.state import BattleState
from gm_assistant.engine.moves import StillThere
from gm_assistant.rules.situation import Cover, Situation
from gm_assistant.wording import listed, tenths
from ui.state.map_reading import COVER, RANGE, SIGHT, Reading, reading_of
from ui.state.workspace import Workspace
from ui.widgets.basics import STRETCH, button, column, label, row, set_look
from ui.widgets.recycler import Chip

NAMES = {RANGE: "Range from the map", COVER: "Cover from the map", SIGHT: "Sight from the map"}


class MapBar(QWidget):
    """Keeps the calculator's situation: what the GM has said of it, over what the map says.

    A chip is on while the map's answer is in use.
    """

    def __init__(self, workspace: Workspace, on_change: Callable[[], object]) -> None:
        super().__init__()
        self._workspace, self._on_change = workspace, on_change
        self._reading: Reading | None = None
        self._pair: object = None
        self._question: object = None
        self._said: dict[str, object] = {}
        self._chips = {field: Chip(self._toggle) for field in NAMES}
        self._confirm = button("Still there", self._still_there)
        self._reasons = label(look="small", wrap=True)
        self._heading = label(look="muted")
        chips = row(self._heading, *self._chips.values(), self._confirm, STRETCH, spacing=4)
        self.setLayout(column(chips, self._reasons, spacing=2))
        self.hide()

    def follow(self, pair: object, question: object, given: Situation | None) -> None:
        """Without the map, what was said holds only for the one question. `given` was chosen in another panel."""
        self._reading = reading_of(self._workspace)
        if pair != self._pair or (question != self._question and self._reading is None):
            self._said = {}
        self._pair, self._question = pair, question
        if given:
            self._said = asdict(given)

    @property
    def situation(self) -> Situation:
        return replace(Situation(), **(self._offered | self._said))

    def overrule(self, situation: Situation) -> None:
        was = asdict(self.situation)
        self._said |= {field: value for field, value in asdict(situation).items() if value != was[field]}

    @property
    def denies_sight(self) -> bool:
        """On the map's word alone."""
        return self._offered.get(SIGHT) is False and SIGHT not in self._said

    def show_reading(self) -> None:
        session, reading = self._workspace.session_in_play, self._reading
        self.setVisible(reading is not None)
        if not (reading and session):
            return
        found, offered = reading.found, self._offered
        sight = "In sight" if found.in_sight else "Out of sight"
        texts = {RANGE: f"{tenths(found.inches)}″", COVER: session.game.manifest.covers[found.cover], SIGHT: sight}
        for field, chip in self._chips.items():
            chip.present(NAMES[field], field in offered and self._is_in_use(field), texts[field])
            chip.setAccessibleDescription(chip.text())
            chip.setVisible(field == RANGE or not reading.is_range_only)
            chip.setEnabled(not found.stale)
        self._heading.setText("Map" if found.stale else "Map, centre to centre")
        self._confirm.setVisible(bool(found.stale))
        self._reasons.setText(" ".join(self._sentences(reading, session.state)))
        set_look(self._reasons, "objection" if self.denies_sight else "small")

    @property
    def _offered(self) -> dict[str, object]:
        return self._reading.offered if self._reading else {}

    def _is_in_use(self, field: str) -> bool:
        return self._said.get(field, self._offered[field]) == self._offered[field]

    def _sentences(self, reading: Reading, state: BattleState) -> Iterator[str]:
        found, offered = reading.found, self._offered
        if found.stale:
            yield f"Not used: {listed([each.name for each in found.stale])} may have moved."
        elif overruled := [NAMES[field].split()[0].lower() for field in offered if not self._is_in_use(field)]:
            yield f"You have overruled the {listed(overruled)}{self._tape}."
        if not (found.stale or reading.is_range_only):
            if found.obstruction:
                yield f"{found.obstruction}."
            if found.why_cover:
                yield f"The target is {found.why_cover}."
            if found.screen:
                yield f"{found.screen} may be in the way."
        placings = ((each.name, tokens.placing_of(each, state)) for each in reading.pair)
        whens = {name: tokens.when_placed(placing) for name, placing in placings if placing}
        if len(set(whens.values())) == 1:
            yield f"Both were placed {next(iter(whens.values()))}."
        else:
            yield f"Placed: {', '.join(f'{name} {when}' for name, when in whens.items())}."

    @property
    def _tape(self) -> str:
        inches = self._said.get(RANGE)
        return (
            f" (up to {tenths(float(inches))}″)" if isinstance(inches, Fraction) and not self._is_in_use(RANGE) else ""
        )

    def _toggle(self, name: str) -> None:
        field = next(field for field, each in NAMES.items() if each == name)
        if self._is_in_use(field):
            found = self._offered[field]
            otherwise = {RANGE: None, COVER: Cover.NONE if found else Cover.SOFT, SIGHT: not found}
            self._said[field] = otherwise[field]
        else:
            del self._said[field]
        self._on_change()

    def _still_there(self) -> None:
        if (session := self._workspace.session_in_play) and self._reading:
            session.do(StillThere(tuple(each.id for each in self._reading.found.stale)))
