"""The passages of a battle's brief, and which of them each seat may read."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from gm_assistant.battle.audience import GM, Audience, knows
from gm_assistant.battle.setup import Battle
from gm_assistant.phones.knowledge import Knowledge
from gm_assistant.phones.views import Choice, Passage
from gm_assistant.phones.words import id_of, prose
from gm_assistant.scenarios.briefing import OBJECTIVES, RULES, STORY
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.scenarios.view import secret_for
from gm_assistant.wording import number


class Part(NamedTuple):
    """A passage, a special rule or an objective, with the sides that the scenario tells of it."""

    group: str
    heading: str
    text: str
    audience: Audience
    side: str = ""
    """Whose objective it is."""

    @property
    def id(self) -> str:
        return id_of(self.group, self.heading, self.text, self.side)


def parts_of(battle: Battle, scenario: Scenario | None) -> Iterator[Part]:
    story = scenario.story if scenario and battle.brief is None else battle.brief or ()
    for aim in battle.objectives:
        points = f"{number(Fraction(str(aim.points)))} {'point' if aim.points == 1 else 'points'}"
        yield Part(OBJECTIVES, points, aim.text, aim.audience, aim.side)
    for group, paragraphs in ((STORY, story), (RULES, battle.special_rules)):
        written = (each for each in paragraphs if each.heading or each.text.strip())
        yield from (Part(group, each.heading, each.text, each.audience) for each in written)


def brief_for(known: Knowledge, scenario: Scenario | None, revealed: Mapping[str, Sequence[str]]) -> Iterator[Passage]:
    """A player is not told who else knows."""
    reader, battle = known.reader, known.truth.state.battle
    sides = battle.side_names
    for part in parts_of(battle, scenario):
        key, is_told = part.id, knows(reader, part.audience)
        if not is_told and key not in revealed.get(reader, ()):
            continue
        heading = f"{known.side_name(part.side)}, {part.heading}" if part.side in sides else part.heading
        readers = [side for side in sides if knows(side, part.audience)]
        is_open = len(readers) == len(sides)
        if reader == GM:
            readers = [side for side in sides if side in readers or key in revealed.get(side, ())]
            others = tuple(Choice(side, name) for side, name in sides.items() if side not in readers)
            secret = secret_for([sides[side] for side in readers]) if others else ""
            yield Passage(key, part.group, heading, prose(part.text), secret, reveal_to=others)
        else:
            secret = "" if is_open else f"Secret: for {sides[reader]}"
            yield Passage(key, part.group, heading, prose(part.text), secret, is_revealed=not is_told)
