"""A roll as drawn dice, step by step, as large as its room allows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gm_assistant.dice.steps import Step, Toss, written
from ui.widgets.die_faces import die_face, draw_mark
from ui.widgets.theme import colours, font

SMALLEST_DIE, SMALLEST_TYPE, MOST_DICE = 18, 11, 60
"""A step with more dice than that says how many are left off."""


class Words(NamedTuple):
    """Text at its place in the tray."""

    box: QRectF
    text: str
    size: int
    is_bold: bool = False


class Die(NamedTuple):
    """A die at its place in the tray."""

    box: QRectF
    sides: int
    face: str
    success: bool | None


class Ring(NamedTuple):
    """The outline round dice that are read together."""

    box: QRectF


class Tick(NamedTuple):
    """The badge on a success."""

    box: QRectF


Mark = Words | Die | Ring | Tick


class Block(NamedTuple):
    """Marks and smaller blocks that stay together, measured from their own corner."""

    width: float
    height: float
    own: tuple[Mark, ...] = ()
    inner: tuple[tuple[float, float, "Block"], ...] = ()
    """Each after its left and top."""

    def marks(self, left: float = 0, top: float = 0) -> Iterator[Mark]:
        """Placed only now, since most blocks are tried for size and thrown away."""
        for across, down, block in self.inner:
            yield from block.marks(left + across, top + down)
        for mark in self.own:
            yield mark._replace(box=mark.box.translated(left, top))


class DiceTray(QWidget):
    """Successes are solid and ticked, and failures hollow.

    The tray grows as far as `tallest`, and then the dice shrink. With none, it takes the room that it is given.
    """

    def __init__(self, largest: int, tallest: int = 0, has_captions: bool = True) -> None:
        super().__init__()
        self._largest, self._tallest, self._has_captions = largest, tallest, has_captions
        self.steps: tuple[Step, ...] = ()
        self.setAccessibleName("Rolled dice")
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(bool(tallest))
        self.setSizePolicy(policy)
        self.hide()

    def set_room(self, largest: int, tallest: int = 0) -> None:
        if (largest, tallest) != (self._largest, self._tallest):
            self._largest, self._tallest = largest, tallest
            policy = self.sizePolicy()
            policy.setHeightForWidth(bool(tallest))
            self.setSizePolicy(policy)
            self.update()

    def show_steps(self, steps: tuple[Step, ...]) -> None:
        if steps != self.steps:
            self.steps = steps
            self.setAccessibleDescription(written(steps))
            self.updateGeometry()
            self.update()
        self.setVisible(bool(steps))

    def heightForWidth(self, width: int) -> int:
        if not self._tallest:
            return -1
        return min(round(self._laid_out(width, self._tallest).height) + 1, self._tallest)

    def sizeHint(self) -> QSize:
        return QSize(100, self._largest)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw(painter, self._laid_out(self.width(), self.height()))

    def _laid_out(self, width: int, height: int) -> Block:
        return laid_out(self.steps, width, height, self._largest, self._has_captions)


@lru_cache(maxsize=16)
def laid_out(steps: tuple[Step, ...], width: int, height: int, largest: int, has_captions: bool = True) -> Block:
    """With the largest dice that fit. Where none do, the last steps are left off, and it says so."""
    size = largest
    while (tray := _tray(steps, width, size, has_captions)).height > height and size > SMALLEST_DIE:
        size = max(int(size * 0.88), SMALLEST_DIE)
    shown = len(steps)
    while tray.height > height and shown > 1:
        shown = min(shown - 1, int(shown * height / tray.height) + 1)
        rest = _text(f"and {len(steps) - shown} more steps", SMALLEST_TYPE, width)
        tray = _flowed([_tray(steps[:shown], width, size, has_captions), rest], 0, 0, 0)
    return tray


def draw(painter: QPainter, tray: Block) -> None:
    theme, ratio = colours(), painter.device().devicePixelRatioF()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for mark in tray.marks():
        box = mark.box
        match mark:
            case Die():
                picture = die_face(mark.sides, mark.face, mark.success, round(box.width()), theme, ratio)
                painter.drawPixmap(box.topLeft().toPoint(), picture)
            case Words():
                painter.setFont(font(mark.size, mark.is_bold))
                painter.setPen(QColor(theme.text))
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, mark.text)
            case Ring():
                painter.setPen(QPen(QColor(theme.faint), 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, box.height() / 5, box.height() / 5)
            case Tick():
                painter.setPen(QPen(QColor(theme.panel), box.width() / 10))
                painter.setBrush(QColor(theme.text))
                painter.drawEllipse(box)
                draw_mark(painter, box.center(), box.width() / 2, True, QColor(theme.panel))


def _tray(steps: Sequence[Step], width: int, size: int, has_captions: bool) -> Block:
    """Steps follow one another like words, and each subject keeps its own together."""
    subjects = []
    for subject, own in groupby(steps, key=lambda step: step.subject):
        blocks = [
            _step(step, "" if place else subject, width, size) if has_captions else _handful(step, width, size)
            for place, step in enumerate(own)
        ]
        subjects.append(_flowed(blocks, width, size * 0.45, size * 0.12))
    return _flowed(subjects, width, size * 0.8, size * 0.16)


def _step(step: Step, subject: str, width: int, size: int) -> Block:
    type_size = max(round(size * 0.33), SMALLEST_TYPE)
    name = f"{subject}, {step.name}".strip(", ")
    score = f"{step.needs}: {step.successes} of {len(step.tosses)}" if step.score and step.tosses[1:] else step.needs
    words = [_text(name[:1].upper() + name[1:], type_size, width, is_bold=True), _text(score, type_size, width)]
    dice = _handful(step, width, size)
    caption = _flowed([each for each in words if each.width], width, type_size / 2, 0)
    return _flowed([caption, dice], 0, 0, 0)


def _handful(step: Step, width: int, size: int) -> Block:
    most = max(MOST_DICE // len(step.tosses[0].sides), 1)
    blocks = [_toss(toss, step.opposing, width, size) for toss in step.tosses[:most]]
    if left_off := len(step.tosses[most:]):
        blocks.append(_text(f"and {left_off} more", max(size // 3, SMALLEST_TYPE), width, height=size))
    return _flowed(blocks, width, size * 0.04, 0)


@lru_cache(maxsize=512)
def _toss(toss: Toss, opposing: int, width: int, size: int) -> Block:
    margin, is_group = size * 0.1, len(toss.sides) > 1 and bool(toss.faces)
    inner = _flowed(list(_parts(toss, opposing, size)), width - 3 * margin, size * 0.06, size * 0.06)
    padding = margin * 0.7 if is_group else 0
    box = QRectF(0.5, margin, inner.width + 2 * padding, inner.height + 2 * padding)
    marks: list[Mark] = [Ring(box)] if is_group else []
    if toss.success and toss.faces:
        badge = size * 0.36
        marks.append(Tick(QRectF(box.right() + margin - badge, 0, badge, badge)))
    right = box.right() + margin * (1.6 if is_group else 1)
    return Block(right, box.bottom() + 1, tuple(marks), ((padding, margin + padding, inner),))


def _parts(toss: Toss, opposing: int, size: int) -> Iterator[Block]:
    """Its dice, and whatever must be said beside them."""

    def die(sides: int, face: object) -> Block:
        return Block(size, size, (Die(QRectF(0, 0, size, size), sides, str(face), toss.success),))

    def beside(text: str, share: float) -> Block:
        return _text(f" {text} ", max(round(size * share), SMALLEST_TYPE), size * 5, True, size)

    if not toss.faces:
        yield die(toss.sides[0], "") if toss.total is None else die(0, toss.total)
    for place, (sides, face) in enumerate(zip(toss.sides, toss.faces[:MOST_DICE], strict=False)):
        if place == len(toss.faces) - opposing:
            yield beside("v", 0.36)
        yield die(sides, face)
    if toss.faces[MOST_DICE:]:
        yield beside("…", 0.42)
    if toss.faces not in ((), (toss.total,)) and not opposing:
        yield beside(str(toss.total) if toss.faces[1:] else f"= {toss.total}", 0.42)
    if toss.note:
        yield beside(toss.note, 0.3)


@lru_cache(maxsize=512)
def _text(text: str, size: int, widest: int, is_bold: bool = False, height: int = 0) -> Block:
    metrics = QFontMetrics(font(size, is_bold))
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, widest)
    box = QRectF(0, 0, metrics.horizontalAdvance(text), height or metrics.height())
    return Block(box.width(), box.height(), (Words(box, text, size, is_bold),))


def _flowed(blocks: Sequence[Block], width: float, across: float, down: float) -> Block:
    """From left to right, wrapping at the width. With no width, they make a column."""
    placed = []
    left = top = right = bottom = 0.0
    for block in blocks:
        if left and left + block.width > width:
            left, top = 0, bottom + down
        placed.append((left, top, block))
        right, bottom = max(right, left + block.width), max(bottom, top + block.height)
        left += block.width + across
    return Block(right, bottom, inner=tuple(placed))
