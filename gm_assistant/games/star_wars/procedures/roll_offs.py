"""Roll-offs of Initiative: who strikes first, and who gets away."""

from msgspec import Struct

from gm_assistant.battle.events import Acted, Linked
from gm_assistant.combat import roll_off
from gm_assistant.combat.form import Form
from gm_assistant.combat.odds import Fact, Odds
from gm_assistant.dice.cup import Cup
from gm_assistant.games.star_wars import vocabulary as terms
from gm_assistant.games.star_wars.procedures.blows import readout
from gm_assistant.games.star_wars.squad import Squad
from gm_assistant.games.star_wars.stats import total
from gm_assistant.games.star_wars.statuses import CAUGHT_BY, STRIKES_FIRST, TRIED_TO_LEAVE
from gm_assistant.plugin.calculation import Calculation, Outcome, Result, Scene, Strip
from gm_assistant.rules.reasons import Reason
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.status import IN_MELEE


class RollOff(Struct, frozen=True):
    """Two units each roll a D6 and add a bonus."""

    names: tuple[str, str]
    bonuses: tuple[int, int]
    results: tuple[Result, ...]
    """For the first winning, and the second. With no third, for a tie, ties are rolled again."""

    def odds(self) -> Odds:
        win, tie, loss = roll_off.chances(*self.bonuses)
        chances = (win, loss, tie) if self.results[2:] else (win / (1 - tie), loss / (1 - tie))
        return Odds(
            facts=tuple(Fact(each.headline, chance) for each, chance in zip(self.results, chances, strict=True))
        )

    def roll(self, cup: Cup) -> Outcome:
        if not self.results[2:]:
            return Outcome(result=self.results[roll_off.winner(self.bonuses, cup, self.names)])
        ahead = roll_off.leaders(self.bonuses, cup, self.names)
        return Outcome(result=self.results[ahead[0] if len(ahead) == 1 else 2])


def _roll_off(rules: Rulebook, scene: Scene, form: Form, *results: Result) -> Calculation:
    units = scene.attacker, scene.target
    scores = [Squad(one, rules, scene.state).commanded(form, terms.INITIATIVE).best(terms.INITIATIVE) for one in units]
    scores[0] += (Reason("GM", form.count("other", "First unit ±", 0, -9, 9)),)
    numbers = tuple(readout(unit.name, 1, score) for unit, score in zip(units, scores, strict=True))
    resolver = RollOff((units[0].name, units[1].name), (total(scores[0]), total(scores[1])), results)
    return Calculation(strips=(Strip("", numbers),), resolver=resolver, results=results)


def locked_combat(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    sequel = "It may close up by a standard move."
    results = (
        Result(f"{unit.name} ({role}) strikes first", sequel, (Acted(unit.id, STRIKES_FIRST),))
        for unit, role in ((scene.attacker, "first"), (scene.target, "second"))
    )
    return _roll_off(rules, scene, form, *results)


def breaking_away(rules: Rulebook, scene: Scene, form: Form) -> Calculation:
    unit, enemy = scene.attacker.id, scene.target.id
    tried, freed = Acted(unit, TRIED_TO_LEAVE, is_told=False), Linked(unit, IN_MELEE, enemy, on=False)
    caught = Linked(unit, CAUGHT_BY, enemy)
    return _roll_off(
        rules,
        scene,
        form,
        Result("Breaks away", "It moves as usual.", (tried, freed)),
        Result("Caught", "Each model that leaves takes a free attack.", (tried, freed, caught)),
        Result("Stays locked", "Nobody attacks until close combat.", (tried,)),
    )
