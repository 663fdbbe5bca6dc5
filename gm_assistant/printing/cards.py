"""A card to cut out for each unit. A long one grows, and then goes on to another."""

from collections.abc import Iterator
from typing import Any

from reportlab.lib.colors import HexColor, white
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer, Table

from gm_assistant.game.handout import Card, ForceSheet, GearTable, ModelLine
from gm_assistant.printing import style
from gm_assistant.printing.record_sheets import MOST_BOXES
from gm_assistant.printing.style import marked_up, plain
from gm_assistant.wording import counted

WIDTH, HEIGHT = 88 * mm, 63 * mm
TALLEST = 110 * mm
"""Two fit down a page."""
BAND, PADDING, GAP = 7.5 * mm, 2.5 * mm, 1.4 * mm
INSIDE = WIDTH - 2 * PADDING
NARROWEST_NAMES, CELL_ROOM, WIDEST_FIGURE = 24 * mm, 1.6 * mm, 14 * mm
HEADING_SIZE, FIGURE_SIZE, STAT_SIZE = 5.5, 7, 8
MOST_BOXES_BESIDE_A_NAME = 10
BLANK = "–"

TEXT = ParagraphStyle("card", style.SMALL, fontSize=FIGURE_SIZE, leading=8.5)
RULES = ParagraphStyle("card rules", TEXT, fontSize=6, leading=7.3, textColor=style.MUTED)
STAT = ParagraphStyle("card stat", TEXT, fontSize=STAT_SIZE, leading=9.5, alignment=1)
BOXES = ParagraphStyle("card boxes", TEXT, fontSize=10, leading=10.5)
GRID: list[Any] = [
    ("FONT", (0, 0), (-1, -1), style.REGULAR, FIGURE_SIZE, 8.5),
    ("FONT", (0, 0), (-1, 0), style.BOLD, HEADING_SIZE, 7),
    ("BACKGROUND", (0, 0), (-1, 0), style.SHADE),
    ("ALIGN", (0, 0), (-1, -1), "CENTER"),
    ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT")),
    *((f"{side}PADDING", (0, 0), (-1, -1), 0.8) for side in ("TOP", "BOTTOM")),
]


def cards(force: ForceSheet, width: float) -> Iterator[Flowable]:
    faces = [face for card in force.cards for face in _faces(card, force.colour)]
    if faces:
        yield plain(f"{force.name}: {counted(len(faces), 'unit card')}", style.HEADING)
    across = int(width // WIDTH)
    for start in range(0, len(faces), across):
        yield CardRow(faces[start : start + across])


class Face:
    def __init__(self, name: str, corner: str, colour: str) -> None:
        self.name, self.corner, self.colour = name, corner, HexColor(colour)
        self.parts: list[tuple[Flowable, float]] = []
        """Each with how far its foot is from the top."""
        self.used = BAND + GAP

    @property
    def room(self) -> float:
        return TALLEST - PADDING - self.used

    def add(self, part: Flowable) -> None:
        self.used += part.wrap(INSIDE, self.room)[1]
        self.parts.append((part, self.used))

    def draw(self, canvas: Canvas, height: float) -> None:
        canvas.setFillColor(self.colour)
        canvas.rect(0, height - BAND, WIDTH, BAND, stroke=0, fill=1)
        canvas.setFillColor(white)
        baseline, name = height - BAND + 2.5 * mm, " ".join(self.name.split())
        canvas.setFont(style.REGULAR, 8)
        canvas.drawRightString(WIDTH - PADDING, baseline, self.corner)
        room = INSIDE - stringWidth(self.corner, style.REGULAR, 8) - PADDING
        size = next((size for size in (10, 9, 8) if stringWidth(name, style.BOLD, size) <= room), 7)
        while len(name) > 1 and stringWidth(name, style.BOLD, size) > room:
            name = name[:-2] + "…"
        canvas.setFont(style.BOLD, size)
        canvas.drawString(PADDING, baseline, name)
        canvas.setFillColor(style.INK)
        for part, foot in self.parts:
            part.drawOn(canvas, PADDING, height - foot)
        canvas.setStrokeColor(style.INK)
        canvas.setLineWidth(0.4)
        canvas.rect(0, 0, WIDTH, height)


class CardRow(Flowable):
    """Its cards are of one height and touch, so that each cut runs straight across."""

    def __init__(self, faces: list[Face]) -> None:
        super().__init__()
        self.faces = faces
        self.width, self.height = len(faces) * WIDTH, max(HEIGHT, *(face.used + PADDING for face in faces))

    def draw(self) -> None:
        for face in self.faces:
            face.draw(self.canv, self.height)
            self.canv.translate(WIDTH, 0)


def _faces(card: Card, colour: str) -> list[Face]:
    faces, waiting = [Face(card.unit.name, f"{card.unit.points} pts", colour)], list(_parts(card))
    while waiting:
        face, part = faces[-1], waiting.pop(0)
        height = part.wrap(INSIDE, face.room)[1]
        if height <= face.room:
            face.add(part)
        elif not isinstance(part, Spacer):
            # Only something long is worth breaking in two.
            pieces = part.split(INSIDE, face.room) if height > HEIGHT / 2 else []
            if pieces or not face.parts:
                face.add(pieces[0] if pieces else part)
                waiting[:0] = pieces[1:]
            else:
                waiting.insert(0, part)
            faces.append(Face(card.unit.name, "continued", colour))
    return [face for face in faces if face.parts]


def _parts(card: Card) -> Iterator[Flowable]:
    lines = card.unit.lines
    described = {row[0] for table in card.gear for row in table.rows}
    for place, line in enumerate(lines):
        yield from [Spacer(0, GAP)] * bool(place)
        carried = ", ".join(filter(None, line.gear.values()))
        # The tables beneath say it all, unless models differ or an item has a count or a note.
        is_needed = len(lines) > 1 or not described.issuperset(carried.split(", "))
        notes = " · ".join(filter(None, [carried * is_needed, line.further]))
        yield _stacked([*_title(line), *_stats(line.stats), *([plain(notes, RULES)] if notes else [])])
    for table in card.gear:
        yield from (Spacer(0, GAP), _gear(table))


def _stacked(parts: list[Flowable]) -> Table:
    """As one part, so that they stay on one card if they can."""
    commands = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    rows: list[list[Any]] = [[part] for part in parts]
    return Table(rows, [INSIDE], splitInRow=1, style=[*GRID[:1], *commands, ("BOTTOMPADDING", (0, 0), (-1, -1), 1)])


def _title(line: ModelLine) -> list[Flowable]:
    title = marked_up("<b>{}</b>", f"{line.models} × {line.title}" if line.models > 1 else line.title, style=TEXT)
    boxes = " ".join(["☐" * min(line.wounds, MOST_BOXES)] * line.models)
    if boxes.count("☐") > MOST_BOXES_BESIDE_A_NAME:
        return [title, plain(boxes, BOXES)]
    needed = stringWidth(boxes, style.REGULAR, BOXES.fontSize) + 1
    commands = [GRID[0], *GRID[4:]]
    return [Table([[title, plain(boxes, BOXES)]], [INSIDE - needed, needed], splitInRow=1, style=commands)]


def _needs(heading: str, figures: list[str], size: float) -> float:
    widths = (stringWidth(figure, style.REGULAR, size) for figure in figures)
    return max(stringWidth(heading, style.BOLD, HEADING_SIZE), *widths) + CELL_ROOM


def _stats(stats: dict[str, str]) -> Iterator[Flowable]:
    """A long stat line goes on in a second table."""
    needs = {label: min(_needs(label, [text], STAT_SIZE), INSIDE) for label, text in stats.items()}
    runs: list[list[str]] = []
    for label, need in needs.items():
        if runs and sum(map(needs.__getitem__, runs[-1])) + need <= INSIDE:
            runs[-1].append(label)
        else:
            runs.append([label])
    commands = [*GRID, ("GRID", (0, 0), (-1, -1), 0.4, style.RULE)]
    for labels in runs:
        spare = (INSIDE - sum(needs[label] for label in labels)) / len(labels)
        rows: list[list[Any]] = [labels, [plain(stats[label], STAT) for label in labels]]
        yield Table(rows, [needs[label] + spare for label in labels], style=commands)


def _gear(table: GearTable) -> Table:
    """Figures go in columns where they fit and most rows have them, and otherwise among the words."""
    figures = [row[1:-1] for row in table.rows]
    widths = [_needs(label, [row[place] for row in figures], FIGURE_SIZE) for place, label in enumerate(table.columns)]
    filled = sum(figure != BLANK for row in figures for figure in row)
    in_columns = len(widths) > 1 and 2 * filled > len(widths) * len(figures) and sum(widths) <= INSIDE - NARROWEST_NAMES
    widths = widths if in_columns else []
    spare = (INSIDE / 2 - sum(widths)) / len(widths) if widths else 0
    widths = [max(each, min(each + spare, WIDEST_FIGURE)) for each in widths]
    rows: list[list[Any]] = [[table.title, *(table.columns if in_columns else [])]]
    commands = [*GRID, ("ALIGN", (0, 0), (0, -1), "LEFT"), ("LEFTPADDING", (0, 0), (0, -1), 2)]
    for name, *values, rules in table.rows:
        if len(rows) > 1:
            commands.append(("LINEABOVE", (0, len(rows)), (-1, len(rows)), 0.3, style.RULE))
        if not in_columns:
            pairs = zip(table.columns, values, strict=True)
            said = ", ".join(f"{label}\N{NO-BREAK SPACE}{value}" for label, value in pairs if value != BLANK)
            template = f'<b>{{}}.</b> {{}} <font size="{RULES.fontSize}" color="{style.MUTED.hexval()}">{{}}</font>'
            rows.append([marked_up(template, name, said and f"{said}.", rules, style=TEXT)])
            continue
        rows.append([marked_up("<b>{}</b>", name, style=TEXT), *values])
        if rules:
            commands += [("SPAN", (0, len(rows)), (-1, len(rows))), ("TOPPADDING", (0, len(rows)), (-1, len(rows)), 0)]
            rows.append([plain(rules, RULES), *[""] * len(values)])
    return Table(rows, [INSIDE - sum(widths), *widths], repeatRows=1, splitInRow=1, style=commands)
