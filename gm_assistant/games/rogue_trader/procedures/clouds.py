"""What a cloud or a field on the table does to those who are in it."""

from msgspec.structs import replace

from gm_assistant.battle.clouds import clouds_in, short_name
from gm_assistant.battle.survey import survey_of
from gm_assistant.combat.form import Form
from gm_assistant.games.rogue_trader.vocabulary import INSIDE
from gm_assistant.plugin.calculation import Scene
from gm_assistant.rules.entry import Entry
from gm_assistant.rules.vocabulary import Term


def ask_inside(scene: Scene, form: Form, label: str, *terms: Term) -> list[Entry]:
    """Asks only about those that bear on the terms. Gives the effects of each that is ticked."""
    state = scene.state
    present = {each.entry.name: each.entry for each in state.features.values()} if state else {}
    found: list[Entry] = []
    for entry in present.values():
        inside = (each for each in entry.effects if INSIDE.id in each.when)
        effects = (replace(each, when=tuple(one for one in each.when if one != INSIDE.id)) for each in inside)
        name = short_name(entry)
        cloud = Entry("rule", name, effects=tuple(effects))
        is_new = all(name != each.name for each in found)
        if is_new and any(term.id in cloud.subjects for term in terms):
            found.append(cloud)
    if found:
        form.new_row()
    met = _on_the_line(scene) if found else set()
    return [each for each in found if form.toggle(f"inside {each.name}", f"{label} {each.name}", each.name in met)]


def _on_the_line(scene: Scene) -> set[str]:
    """The names of those that the map shows at either unit, or between them."""
    if scene.state is None:
        return set()
    start, end = map(survey_of(scene.state).point, (scene.attacker, scene.target))
    return {each.name.lower() for each in clouds_in(scene.state) if start and end and each.is_between(start, end)}
