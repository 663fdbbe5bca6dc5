"""A dice table as the GM types it: a line for each row, such as "1-3 Bolt gun" or "4 {D6} mutants".

Beneath a row, lines such as "> Roll twice on Grenades", "> Give Bolt gun" and "> T +1" say what follows from it.
"""

import re

from msgspec.structs import replace

from gm_assistant.dice.notation import odds_of
from gm_assistant.errors import UserError
from gm_assistant.rules import names
from gm_assistant.rules.checks import broken_references, flaws
from gm_assistant.rules.entry import Effect, Entry, Origin, Row, Step
from gm_assistant.rules.kinds import Use
from gm_assistant.rules.presentation import row_scores, row_title
from gm_assistant.rules.rulebook import Rulebook

NUMBERED = re.compile(r"(-?\d{1,6})(?:\s*(?:[-–]|to)\s*(-?\d{1,6}))?[.:)]?\s+(\S.*)")
SUB_ROLL = re.compile(r"(?i)roll (?:(twice) |(\S+) times? )?on (.+)")
GIFT = re.compile(r"(?i)give (.+)")
CHANGE = re.compile(r"(.+?) ?(?:= ?(-?\d{1,4}(?:\.\d+)?)|([-+]\d{1,4}(?:\.\d+)?))")
FOLLOWS = ">"
MOST_SCORES = 1000
MOST_SUB_ROLLS = 100


def written(table: Entry) -> str:
    lines = []
    for row in table.rows:
        lines.append(f"{row_scores(row, ' to ' if row.scores[0] < 0 else '-')}  {row_title(row)}")
        lines += (f"    {FOLLOWS} {sequel}" for sequel in _sequels(row))
    return "\n".join(lines)


def characteristics(rules: Rulebook) -> dict[str, str]:
    """The labels of those that a row can change, by key."""
    specs = [spec for name in rules.kinds_for(Use.PROFILE) for spec in rules.kind(name).figures if spec.key != "points"]
    return {spec.key: spec.label for spec in specs}


def read_table(old: Entry, name: str, dice: str, text: str, rules: Rulebook) -> Entry:
    """A row that reads as it did keeps its steps and effects. With no dice, the lines are equally likely."""
    if not names.key(name):
        raise UserError("A table needs a name with a letter or a digit in it.")
    if not (lines := [line.strip() for line in text.splitlines() if line.strip()]):
        raise UserError(f"The table “{name}” has no rows yet.")
    groups: list[list[str]] = []
    for line in lines:
        if groups and line.startswith(FOLLOWS):
            groups[-1].append(line.removeprefix(FOLLOWS).strip())
        else:
            groups.append([line if dice.strip() else f"{len(groups) + 1} {line}"])
    dice = dice.strip() or f"D{len(groups)}"
    try:
        if len(odds_of(dice).weights) > MOST_SCORES:
            raise UserError(f"Its dice can have at most {MOST_SCORES} scores.")
        rows = tuple(_with_sequels(_row(line, old, rules), sequels, rules) for line, *sequels in groups)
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
    # "Rout" is a plain word, unless this is a table of psychic powers.
    kinds = {row.entry.partition(":")[0] for row in old.rows}
    gear = [each for each in gear if "points" in each.figures or each.kind in kinds]
    return replace(new, entry=f"{gear[0].kind}:{gear[0].name}") if gear else replace(new, text=found[3])


def _sequels(row: Row) -> list[str]:
    return list(filter(None, [*map(_sequel, row.steps), *map(_sequel, row.effects)]))


def _sequel(part: Step | Effect) -> str:
    """Empty for one of the book's that these lines cannot say."""
    if isinstance(part, Effect):
        if part.add is not None and part == Effect(part.on, add=part.add, origin=part.origin):
            return f"{part.on} {part.add:+g}"
        is_plain = part.set is not None and part == Effect(part.on, set=part.set, origin=part.origin)
        return f"{part.on} = {part.set:g}" if is_plain else ""
    if part.table and part == Step(table=part.table, times=part.times, origin=part.origin):
        return f"Roll on {part.table}" if part.times == 1 else f"Roll {part.times} times on {part.table}"
    is_plain = bool(part.gear) and part == Step(gear=part.gear, origin=part.origin)
    return f"Give {part.gear.partition(':')[2]}" if is_plain else ""


def _with_sequels(row: Row, lines: list[str], rules: Rulebook) -> Row:
    if lines == _sequels(row):
        return row
    if row.reroll:
        raise UserError("Nothing can follow from “Roll again”.")
    old: list[Step | Effect] = [*row.steps, *row.effects]
    known = {_sequel(part): part for part in old}
    parts = [part for part in old if not _sequel(part)] + [
        known.get(line) or _read_sequel(line, rules) for line in lines if line
    ]
    return replace(
        row,
        text=row.text if row.entry else row_title(row),
        steps=tuple(part for part in parts if isinstance(part, Step)),
        effects=tuple(part for part in parts if isinstance(part, Effect)),
        origin=Origin.HOUSE,
    )


def _read_sequel(line: str, rules: Rulebook) -> Step | Effect:
    if found := SUB_ROLL.fullmatch(line):
        times = "2" if found[1] else found[2] or "1"
        if not 0 <= min(odds_of(times).weights) <= max(odds_of(times).weights) <= MOST_SUB_ROLLS:
            raise UserError(f"“{line}” must roll from 0 to {MOST_SUB_ROLLS} times.")
        name = found[3].removeprefix("[").removesuffix("]")
        name = next((each.id or each.name for each in rules.named(name, ["table"])), name)
        return Step(table=name, times=int(times) if times.isdecimal() else times.upper())
    if found := GIFT.fullmatch(line):
        return Step(gear=rules.find(found[1], rules.kinds_for(Use.GEAR), "gear").link, origin=Origin.HOUSE)
    if found := CHANGE.fullmatch(line.replace("−", "-")):
        labels = characteristics(rules)
        keys = {names.key(word): key for key, label in labels.items() for word in (label, key)}
        if not (key := keys.get(names.key(found[1]))):
            raise names.unknown("characteristic", found[1], labels.values())
        if found[2]:
            return Effect(key, set=float(found[2]), origin=Origin.HOUSE)
        return Effect(key, add=float(found[3]), origin=Origin.HOUSE)
    raise UserError(f"“{line}” is not like “Roll on Grenades”, “Give Bolt gun”, “T +1” or “T = 5”.")
