"""What a hit from a weapon does to a model, by the weapon's own rules where it has them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from gm_assistant.battle.units import UnitState
from gm_assistant.combat.blow import Blow
from gm_assistant.combat.form import Form
from gm_assistant.combat.target_number import TargetNumber
from gm_assistant.forces.roster import Model
from gm_assistant.games.rogue_trader import armour, vocabulary, weapons
from gm_assistant.games.rogue_trader.kinds import LIFELESS
from gm_assistant.games.rogue_trader.procedures import rolls
from gm_assistant.games.rogue_trader.procedures.damage import Damage
from gm_assistant.games.rogue_trader.profile import is_psyker, score, with_statuses, wounds
from gm_assistant.games.rogue_trader.weapons import ABOVE_TOUGHNESS
from gm_assistant.plugin.calculation import Readout, Strip
from gm_assistant.rules.effects import Effects
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.reasons import Reason, modifier
from gm_assistant.rules.rulebook import Rulebook
from gm_assistant.rules.vocabulary import TARGET_MOVED, Term

OF_THE_ATTACKER = {vocabulary.WOUNDED.id, vocabulary.CHARGING.id}


class Impact(Struct, frozen=True, dict=True):
    """A weapon in the circumstances in which it strikes."""

    weapon: Entry
    strength: int
    band: str = "short"
    in_hard_cover: bool = False
    is_area: bool = False
    subject: str = ""
    """Tells its target numbers from those of other attacks, when the GM overrules one."""
    user: Effects = Effects()
    is_melee: bool = False

    @cached_property
    def inflicts(self) -> str:
        return weapons.inflicted(self.weapon)

    @cached_property
    def own(self) -> Effects:
        """Of its user's weapons and powers, only this one counts."""
        return self.user.without(lambda entry: entry.kind in ("weapon", "power")).using(self.weapon)

    def leaves(self, victim: Model) -> list[str]:
        own, theirs = self._meeting(victim)
        return [] if theirs.immune(vocabulary.HARM) else own.inflicted(vocabulary.LEAVES)

    def reminders(self, occasion: Term, victims: Iterable[Model]) -> Iterator[str]:
        """The attacker's for this occasion, and those of its victims."""
        for own, theirs in map(self._meeting, victims):
            yield from own.reminders(occasion) + theirs.reminders(vocabulary.ON_ATTACK)

    def blows(
        self, hit: TargetNumber, unit: UnitState, models: Iterable[Model], rules: Rulebook, form: Form, aura: int = 0
    ) -> tuple[Blow, ...]:
        return unit.for_each(models, lambda each: self.blow(hit, with_statuses(unit, each, rules), rules, form, aura))

    def blow(self, hit: TargetNumber, victim: Model, rules: Rulebook, form: Form, aura: int = 0) -> Blow:
        """`aura` is one that the GM gives, in place of any that the victim has."""
        subject, (own, effects) = self.subject or self.weapon.name, self._meeting(victim)
        bonus = effects.modifiers(vocabulary.EXTRA_SAVE_BONUS)
        extra = (
            TargetNumber.modified(f"{each.why} save", each, *bonus) for each in effects.each(vocabulary.EXTRA_SAVE)
        )
        saves = tuple(form.ruled(subject, save) for save in (*self._saves(victim, effects, aura, rules), *extra))
        damage, wound = self._damage(victim, own, effects), self._wound(victim, own, effects, rules)
        if damage.dice == "0":
            damage, wound = Damage("1"), TargetNumber.impossible("Effect", "it cannot harm this target")
        left = [] if effects.immune(vocabulary.HARM) else own.inflicted(vocabulary.LEAVES)
        marks = tuple(rules.status_named(each).key for each in left)
        return Blow(hit, form.ruled(subject, wound), saves, *damage, marks)

    def strip(self, heading: str, blow: Blow, *first: TargetNumber) -> Strip:
        # A vortex that only clips its target rolls for damage.
        kills, dice = "kills" in self.weapon.tags and blow.damage.isdigit(), str(Damage(blow.damage, blow.most_damage))
        damage = Readout("Damage", dice + self.weapon.origin_of("damage").mark, ("the excess is lost",))
        return Strip(heading, (*first, blow.wound, *blow.saves, *([] if kills or blow.damage == "1" else [damage])))

    def _meeting(self, victim: Model) -> tuple[Effects, Effects]:
        """The attacker's effects and the victim's, each facing the other."""
        facts = {vocabulary.LIVING: victim.profile.kind not in LIFELESS, vocabulary.HAND_TO_HAND: self.is_melee}
        own = self.own.facing(victim.effects).given(facts)
        return own, Effects(victim.effects.sources, self.weapon, own, own.facts - OF_THE_ATTACKER, own.inches)

    def _wound(self, victim: Model, own: Effects, effects: Effects, rules: Rulebook) -> TargetNumber:
        if own.given({vocabulary.AT_A_PSYKER: is_psyker(victim)}).forbidden(vocabulary.AFFECTING):
            return TargetNumber.impossible("Effect", "it does not work on this target")
        if protection := _proof_against(self.weapon, victim, effects, rules):
            return TargetNumber.impossible("Effect", protection)
        if self.inflicts:
            status = rules.status_named(self.inflicts)
            if "psychology" in rules.status(status).tags and (proof := effects.immune(vocabulary.PSYCHOLOGY)):
                return TargetNumber.impossible("Effect", f"proof: {proof.name}")
            return TargetNumber.automatic("Effect", rules.label(status).lower())
        if "kills" in self.weapon.tags:
            return TargetNumber.automatic("Effect", "slain")
        if effects.allowed(vocabulary.BURSTING):
            return TargetNumber.automatic("Effect", "any hit bursts it")
        if "auto-wound" in self.weapon.tags:
            return TargetNumber.automatic("To wound", "no roll is needed")
        modifiers = own.modifiers(vocabulary.WOUND) + effects.modifiers(vocabulary.ENEMY_WOUND)
        if self.weapon.figures.get("strength") == ABOVE_TOUGHNESS:
            # Read where the chart has room for a strength of one more.
            needed = rolls.looked_up("", rules["rule:Wounding"], 2, 1)
            return TargetNumber.modified("To wound", Reason("S is always T + 1", needed.value), *modifiers)
        return rolls.to_wound(self.strength, score(victim, "T", effects), rules, *modifiers)

    def _saves(self, victim: Model, effects: Effects, aura: int, rules: Rulebook) -> list[TargetNumber]:
        weapon, figures = self.weapon, self.weapon.figures
        luck, hindered = effects.modifiers(vocabulary.OTHER_SAVES), effects.modifiers(vocabulary.TESTS)
        if effects.allowed(vocabulary.BURSTING):
            return [TargetNumber.impossible("Save", "any hit bursts it")]
        if "dodge_short" in figures:
            return [self._dodge(victim, rules, luck)]
        if key := str(figures.get("resisted_by", "")):
            return [TargetNumber.at_most("Test", Reason(key, score(victim, key, effects)), *hindered)]
        if "psykers-save" in weapon.tags and is_psyker(victim):
            will = Reason("WP", score(victim, "WP", effects))
            if rules["rule:Psychic save"].number("shock_rolls_high"):
                return [TargetNumber.on_dice("Psychic save", "2D6", will, *hindered)]
            return [TargetNumber.at_most("Psychic save", will, *hindered)]
        if "cover_save" in figures and self.in_hard_cover:
            return [TargetNumber.modified("Save", Reason("hard cover", weapon.number("cover_save")), *luck)]
        if (self.inflicts and "armour-saves" not in weapon.tags) or {"no-save", "kills"} & set(weapon.tags):
            return [TargetNumber.impossible("Save", "this weapon allows none")]
        # A force weapon destroys the aura that it touches.
        pips = 0 if "force" in weapon.tags else aura or None
        piercing = modifier(weapon, "save_modifier", "weapon")
        with_shield = not (self.is_area or vocabulary.FROM_BEHIND.id in effects.facts)
        if "passes-fields" in weapon.tags:
            victim = replace(victim, gear=tuple(item for item in victim.gear if "field" not in item.entry.tags))
        return [rolls.to_save(each, piercing) for each in armour.protections(victim, rules, with_shield, effects, pips)]

    def _dodge(self, victim: Model, rules: Rulebook, luck: Iterable[Reason]) -> TargetNumber:
        slowest = int(self.weapon.number("dodge_short" if self.band == "short" else "dodge_long"))
        if victim.profile.kind == "structure":
            return TargetNumber.impossible("Save", "it cannot dodge")
        if victim.profile.kind == "vehicle" and "kills" in self.weapon.tags:
            if TARGET_MOVED.id not in self.user.facts:
                return TargetNumber.impossible("Save", "a stationary vehicle cannot dodge")
            return TargetNumber.at_least("Save", "a moving vehicle", slowest)
        move = score(victim, "land_speed") if victim.profile.kind == "vehicle" else armour.move(victim, rules).total
        if victim.effects.forbidden(vocabulary.MOVING) and victim.effects.forbidden(vocabulary.FIGHTING):
            move = 0
        bonus = 2 if move > 4 else 1 if move > 2 else 0
        return TargetNumber.modified(
            "Save", Reason(f"dodging, with a move of {float(move):g}″", slowest - bonus), *luck
        )

    def _damage(self, victim: Model, own: Effects, theirs: Effects) -> Damage:
        if self.inflicts or "kills" in self.weapon.tags:
            return Damage("1" if self.inflicts else str(wounds(victim)))
        figure = self.weapon.figures.get("damage", 1)
        damage = Damage(figure if isinstance(figure, str) else str(ceil(figure)))
        if self.is_melee:
            damage = damage.changed(vocabulary.MELEE_DAMAGE, own)
        return damage.changed(vocabulary.DAMAGE, own).changed(vocabulary.DAMAGE_TAKEN, theirs)


def _proof_against(weapon: Entry, victim: Model, effects: Effects, rules: Rulebook) -> str:
    if proof := effects.immune(vocabulary.HARM):
        return f"proof: {proof.name}"
    if "anti-psychic" in weapon.tags and not is_psyker(victim):
        return "not a psyker"
    if not (tag := str(weapon.figures.get("stopped_by", ""))):
        return ""
    if victim.profile.kind in LIFELESS:
        return "not a living thing"
    guard = next((entry for entry in victim.entries if tag in entry.tags), None)
    if tag in vocabulary.STOPPED_BY:
        immunity = effects.plus(rules["rule:Grenades and missiles"]).immune(vocabulary.STOPPED_BY[tag])
        guard = immunity and (guard or immunity)
    return f"proof: {guard.name}" if guard else ""
