"""A dice table as the GM types it: a line for each row, such as "1-3 Bolt gun" or "4 {D6} mutants"."""

import re

from msgspec.structs import replace

from gm_assistant.dice.notation import odds_of
from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.checks import broken_references, flaws
from gm_assistant.rules.entry import Entry, Origin, Row
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.presentation import row_scores, row_title
from gm_assistant.rules.rulebook import Rulebook

NUMBERED = re.compile(r"(\d{1,6})(?:\s*[-–]\s*(\d{1,6}))?[.:)]?\s+(\S.*)")
MOST_SCORES = 1000


def written(table: Entry) -> str:
    return "\n".join(f"{row_scores(row, '-')}  {row_title(row)}" for row in table.rows)


def read_table(old: Entry, name: str, dice: str, text: str, rules: Rulebook) -> Entry:
    """A row that reads as it did keeps its steps and effects. With no dice, the lines are equally likely."""
    if not names.key(name):
        raise UserError("A table needs a name with a letter or a digit in it.")
    if not (lines := [line.strip() for line in text.splitlines() if line.strip()]):
        raise UserError(f"The table “{name}” has no rows yet.")
    if not dice.strip():
        dice, lines = f"D{len(lines)}", [f"{number} {line}" for number, line in enumerate(lines, 1)]
    try:
        if len(odds_of(dice).weights) > MOST_SCORES:
            raise UserError(f"Its dice can have at most {MOST_SCORES} scores.")
        rows = tuple(_row(line, old, rules) for line in lines)
    except UserError as error:
        raise UserError(f"The table “{name}”: {error}") from error
    table = replace(old, name=name.strip(), dice=dice.strip(), rows=rows)
    problems = [*flaws(table), *(problem for _, problem in broken_references([table], rules.get))]
    if problems:
        raise UserError(f"The table “{name}”: {'; '.join(each.partition(': ')[2].rstrip('.') for each in problems)}.")
    return table


def _row(line: str, old: Entry, rules: Rulebook) -> Row:
    if not (found := NUMBERED.fullmatch(line)):
        raise UserError(f"“{line}” needs its scores first, as in “1-3 Bolt gun”. Or leave the dice blank.")
    low, high = (100 if score == "00" else int(score) for score in (found[1], found[2] or found[1]))
    if not 0 <= high - low < MOST_SCORES:
        raise UserError(f"“{line}” must run from a lower score to a higher one that the dice can roll.")
    new = Row(low if low == high else (low, high), origin=Origin.HOUSE)
    alike = [row for row in old.rows if row_title(row) == found[3]]
    if alike:
        return next(
            (row for row in alike if row.scores == new.scores), replace(alike[0], roll=new.roll, origin=new.origin)
        )
    if names.key(found[3]) == "rollagain":
        return replace(new, reroll=True)
    gear = [] if found[3].startswith("[") else rules.named(found[3], rules.kinds_for(Use.GEAR))
    return replace(new, entry=f"{gear[0].kind}:{gear[0].name}") if gear else replace(new, text=found[3])
