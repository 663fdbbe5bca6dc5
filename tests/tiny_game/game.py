"""Each child throws once a turn. Whoever runs out of warmth goes indoors."""

from collections.abc import Iterator

from gm_assistant.battle.events import Acted, StatusSet
from gm_assistant.battle.reminders import FAILED, PASSED, Reminder, Reply
from gm_assistant.battle.state import BattleState
from gm_assistant.battle.turn import Phase, TurnOrder
from gm_assistant.battle.units import FLED
from gm_assistant.combat.attack import Attack
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.harm import Volley
from gm_assistant.combat.line import VictimLine
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.plugin.calculation import Calculation, Procedure, Scene, Strip, Tally
from gm_assistant.plugin.game import Game, Stat
from gm_assistant.plugin.game_info import GameInfo
from gm_assistant.plugin.resolvers import Casualties, CasualtyRoll
from gm_assistant.plugin.tracker import Actor, Tracker
from gm_assistant.rules.entry import Member
from gm_assistant.rules.kinds import FigureFormat as Shown
from gm_assistant.rules.kinds import FigureSpec, Kind, Use
from gm_assistant.rules.reasons import Breakdown, Reason
from gm_assistant.rules.rulebook import Rulebook

AIM, WARMTH = FigureSpec("aim", "Aim", Shown.SCORE), FigureSpec("warmth", "Warmth")
CHILL, POINTS = FigureSpec("chill", "Chill", dice=True), FigureSpec("points", "Points", in_play=False)

THROW = Phase("Throw", "Each gang throws at one other.", "snow", deed="Threw")
SHIVER = Phase("Shiver", "A gang that has just lost someone may give up.", "snow")


class SnowballsTracker(Tracker):
    def actors(self, state: BattleState) -> list[Actor]:
        gangs = state.units_of(state.moment.side) if state.moment.phase == THROW.name else []
        return [
            Actor(gang.id, gang.name) for gang in gangs if gang.is_on_table and not gang.did(THROW.deed, state.moment)
        ]

    def reminders(self, state: BattleState) -> Iterator[Reminder]:
        when = state.schedule.stage(state.moment.side, SHIVER.name).in_turn(state.moment.turn)
        test = TargetNumber.at_least("Stay out", "Cold feet", int(self.rules["rule:Cold feet"].number("score")))
        for gang in state.units.values():
            if gang.is_on_table and gang.losses_during(state.moment):
                replies = Reply(PASSED), Reply(FAILED, (StatusSet(gang.id, FLED),))
                yield Reminder(f"cold feet/{gang.id}", when, "Cold feet", gang.id, replies=replies, test=test)


class Snowballs(Game):
    id = "snowballs"
    name = "Snowballs"
    kinds = (
        Kind("rule", "Rules"),
        Kind("child", "Children", Use.PROFILE, (AIM, WARMTH, POINTS)),
        Kind("weapon", "Missiles", Use.GEAR, (CHILL, POINTS), column="Missiles"),
        Kind("generator", "Generators"),
    )
    turns = (TurnOrder("Sides take turns", each_side=(THROW, SHIVER)),)
    stand_ins = (Member("Big kid", 2, gear=("Snowball",)), Member("Little kid", 4, gear=("Snowball",)))
    has_cards = True

    def __init__(self, rules: Rulebook) -> None:
        super().__init__(rules)
        self.tracker = SnowballsTracker(rules)

    def stats(self, model: Model) -> list[Stat]:
        return [Stat(spec, spec.show(model.figures.get(spec.key))) for spec in (AIM, WARMTH)]

    def wounds(self, model: Model) -> int:
        return max(int(model.figures.get("warmth", 1)), 1)

    def price(self, model: Model) -> Breakdown:
        bought = [(model.profile, 1), *((item.entry, item.count) for item in model.gear)]
        return Breakdown(
            tuple(Reason(each.name, n * each.number("points"), each.origin_of("points")) for each, n in bought)
        )

    def procedures(self) -> list[Procedure]:
        return [Procedure("Throw", THROW.harm, ("Attacker", "Target"), self._throw, is_common=True)]

    def _throw(self, scene: Scene, form: Form) -> Calculation:
        gang, target = scene.attacker, scene.target
        cover = Reason("Behind a wall", -form.toggle("wall", "Behind a wall"))
        warmth = {model.id: self.wounds(model) - target.wounds_on(model) for model in target.falling_order}
        attacks, scores = [], []
        for model in gang.standing:
            for item in model.items("weapon")[:1]:
                hit = TargetNumber.modified("To hit", Reason("Aim", int(model.figures.get("aim", 6))), cover)
                chill = str(item.entry.figures.get("chill", 1))
                blow = Blow(hit, TargetNumber.automatic("To chill", "Snow is cold"), (), chill)
                attacks.append(Attack(item.entry.name, 1, (blow,) * len(warmth)))
                scores += [hit] * (hit not in scores)
        toll = CasualtyRoll(
            Tally(target.id, "Warmth lost", warmth), Volley(VictimLine(warmth), tuple(attacks)), target.name
        )
        return Calculation(
            strips=(Strip(gang.name, tuple(scores)),),
            resolver=Casualties((toll,)),
            tallies=(toll.tally,),
            events=(Acted(gang.id, THROW.deed),),
        )


BOX = GameInfo(Snowballs.id, Snowballs.name, f"{__name__}:Snowballs", "pack", package="tests.tiny_game")
