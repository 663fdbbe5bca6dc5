"""A photograph or drawing of the real table, beneath the map."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from gm_assistant.battle.battlefield import MOST_FADE, Photo, Point, photo_id
from ui.panels.map.corner_marker import CornerMarker
from ui.panels.map.tool import Tool
from ui.services.background import Background
from ui.widgets.audience import AudienceChips
from ui.widgets.basics import SEPARATOR, STRETCH, MenuItem, Stretched, button, column, frame, label, row
from ui.widgets.inputs import Stepper
from ui.widgets.picture_dialog import ask_for_picture

MARKING = (
    "Click each corner of the table, and the photograph is straightened to fit the map. Or press 1 to 4, and the"
    " arrows. Whatever lies outside the marks is not kept."
)
SECRET = "Only you can see it. Before you share it, look for hidden models, markers and notes."
SHARED = "Those who may see it have it under their maps, on the players' screen and in print."


class CornerTool(Tool):
    """Takes a file, and has its corners marked. Nothing is stored until it is laid, which is one undo step."""

    def build(self) -> None:
        self._jpeg, self._job = b"", Background(self.canvas)
        self.stand_in = self._marker = CornerMarker()
        self._marker.finished.connect(self._straighten)
        lay = button("Lay it under the map", self._straighten, "primary")
        cancel = button("Cancel", partial(self.canvas.take_up, None), name="Cancel the photograph")
        self.details = frame(column(label(MARKING, wrap=True), row(lay, cancel, STRETCH)))

    def additions(self) -> Iterator[MenuItem]:
        yield f"{'Another' if self.board.battlefield.photo else 'A'} photograph of the table…", self._ask

    def put_down(self) -> None:
        self._job.cancel()
        self._jpeg = b""
        self._marker.show_photo(b"")

    def _ask(self) -> None:
        title = "Choose a photograph or drawing of the table"
        ask_for_picture(self.canvas, title, lambda path: self._job.run(partial(_read, path), self._mark))

    def _mark(self, jpeg: bytes) -> None:
        self._jpeg = jpeg
        self._marker.show_photo(jpeg)
        self.canvas.take_up(self)
        self._marker.setFocus()

    def _straighten(self) -> None:
        self._job.run(partial(_straightened, self._jpeg, tuple(self._marker.corners)), self._lay)

    def _lay(self, jpeg: bytes) -> None:
        """A new one is the GM's secret, whoever could see the last."""
        self.workspace.app.library.keep_photos({photo_id(jpeg): jpeg})
        self.board.lay_photo("photograph of the table", Photo(photo_id(jpeg)))
        self.canvas.take_up(next(each for each in self.canvas.tools if isinstance(each, PhotoTool)))


class PhotoTool(Tool):
    """Turns, fades, shares or removes the one that is there."""

    def build(self) -> None:
        self._fade = Stepper("Fade, %", lambda fade: self._change("fading of the photograph", fade=fade), step=10)
        self._readers = AudienceChips(lambda audience: self._change("who sees the photograph", audience=audience))
        self._words = label(look="muted", wrap=True)
        remove = button("Remove", self._remove, name="Remove the photograph")
        done = button("Done", partial(self.canvas.take_up, None), name="Done with the photograph")
        turn = button("Turn", self._turn, icon="redo", name="Turn the photograph")
        self.details = frame(
            column(
                row(Stretched(label("Photograph", "strong")), remove, done),
                row(turn, self._fade, STRETCH),
                row(label("Known to", "muted"), Stretched(self._readers)),
                self._words,
            )
        )

    def refresh(self) -> None:
        if not self.is_in_hand:
            return
        if (photo := self.board.battlefield.photo) is None:
            self.canvas.take_up(None)
            return
        self._fade.show_value(photo.fade, 0, MOST_FADE)
        self._readers.show_audience(photo.audience, self.board.battle.side_names)
        self._words.setText(SHARED if photo.audience else SECRET)

    def additions(self) -> Iterator[MenuItem]:
        yield SEPARATOR
        if self.board.battlefield.photo:
            yield "Turn, fade, share or remove the photograph", partial(self.canvas.take_up, self)

    def _turn(self) -> None:
        if photo := self.board.battlefield.photo:
            self._change("turning of the photograph", turns=(photo.turns + 1) % 4)

    def _remove(self) -> None:
        self.board.lay_photo("removal of the photograph", None)

    def _change(self, step: str, **changes: object) -> None:
        if photo := self.board.battlefield.photo:
            changed = replace(photo, **changes)
            self.board.lay_photo(step, replace(changed, fade=min(max(changed.fade, 0), MOST_FADE)))


def _read(path: Path) -> bytes:
    # Pillow is slow to import, and most maps have no photograph.
    from gm_assistant.pictures import photo_to_mark

    return photo_to_mark(path)


def _straightened(jpeg: bytes, corners: Sequence[Point]) -> bytes:
    from gm_assistant.pictures import straightened

    return straightened(jpeg, corners)
