"""What a cloud or a field on the table does to those who are in it."""

from msgspec.structs import replace

from gm_assistant.battle.state import BattleState
from gm_assistant.combat.form import Form
from gm_assistant.games.rogue_trader.vocabulary import INSIDE
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.vocabulary import Term


def ask_inside(state: BattleState | None, form: Form, label: str, *terms: Term) -> list[Entry]:
    """Asks only about those that bear on the terms. Gives the effects of each that is ticked."""
    present = {each.entry.name: each.entry for each in state.features.values()} if state else {}
    found: list[Entry] = []
    for entry in present.values():
        inside = (each for each in entry.effects if INSIDE.id in each.when)
        effects = (replace(each, when=tuple(one for one in each.when if one != INSIDE.id)) for each in inside)
        name = entry.name.rpartition(": ")[2].removesuffix(" grenade").lower()
        cloud = Entry("rule", name, effects=tuple(effects))
        is_new = all(name != each.name for each in found)
        if is_new and any(term.id in cloud.subjects for term in terms):
            found.append(cloud)
    if found:
        form.new_row()
    return [cloud for cloud in found if form.toggle(f"inside {cloud.name}", f"{label} {cloud.name}")]
