"""What shows that a text is a random table. With none of these signs, it is one only if the GM says so."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gm_assistant.exchange.readers.table_lines import scored_blocks
from gm_assistant.exchange.readers.table_scores import DICE, is_range, scores_in, undated
from gm_assistant.exchange.spreadsheet import SheetRow
from gm_assistant.rules import names

SCORED = re.compile(r"[-*+•|_'\" ]{0,12}(?P<low>\d{1,6})(?P<span> ?(?:[-–—−]|to|or|\.\.) ?\d+|\+)?(?![\dd])", re.I)
SCORE_HEADINGS = {"roll", "dice", "die", "diceroll", "score", "weight", "weighting", "frequency", "chance", "min"}
CELL_BREAK = re.compile(r"[,;|\t]")
SUMS_OF_DICE = ((2, 8), (2, 12), (2, 20), (3, 18))
FEWEST_LONE_SCORES = 3
LINES_TO_UNPICK = 300


def has_dice_heading(lines: Sequence[str]) -> bool:
    """Whether a title names dice, or a header has a column of scores."""
    for place, (line, following) in enumerate(pairwise([*lines, ""])):
        is_heading = not place or line.startswith("#") or line.endswith(":") or SCORED.match(following)
        if is_heading and DICE.search(line) and not SCORED.match(line):
            return True
        cells = [cell.strip('*" ') for cell in CELL_BREAK.split(line)]
        if len(cells) > 1 and any(DICE.fullmatch(cell) or names.key(cell) in SCORE_HEADINGS for cell in cells):
            return True
    return False


def has_scores(lines: Sequence[str]) -> bool:
    """Whether lines begin with rising scores that have a range among them, or that cover a die."""
    runs: list[list[re.Match[str]]] = []
    for score in filter(None, map(SCORED.match, lines)):
        if not runs or int(score["low"]) <= int(runs[-1][-1]["low"]):
            runs.append([])
        runs[-1].append(score)
    return any(map(_covers_a_die, runs)) or _has_broken_up_scores(lines[:LINES_TO_UNPICK])


def _has_broken_up_scores(lines: Sequence[str]) -> bool:
    """Such as those across the top, along one line or among wrapped rows, or ranges that have become dates."""
    cells = [[cell.strip('"* ') for cell in CELL_BREAK.split(line.strip("|"))] for line in lines]
    rows = [SheetRow(n, ["|".join([undated(first, []) or first, *rest])]) for n, (first, *rest) in enumerate(cells, 1)]
    as_written = [SheetRow(number, [line]) for number, line in enumerate(lines, 1)]
    spaced = [SheetRow(row.number, [row.cells[0].replace("|", " ")]) for row in rows]
    for block in (block for way in (as_written, rows, spaced) for block in scored_blocks(way, "")):
        scores = [scores_in(row.cells[0]) for row in block.rows]
        lows = [each[0].low for each in scores]
        is_whole = len(lows) >= FEWEST_LONE_SCORES and sorted(lows) == list(range(1, len(lows) + 1))
        if is_whole or len(lows) in (36, 216) or any(map(is_range, scores)):
            return True
    return False


def _covers_a_die(run: list[re.Match[str]]) -> bool:
    if any(score["span"] for score in run):
        return len(run) > 1
    low, high = int(run[0]["low"]), int(run[-1]["low"])
    if (low, high, len(run)) == (11, 66, 36):
        return True
    return FEWEST_LONE_SCORES <= len(run) == high - low + 1 and (low <= 1 or (low, high) in SUMS_OF_DICE)
