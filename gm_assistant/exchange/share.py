"""The share file: rosters, scenarios, campaigns and house rules as JSON. docs/files.md describes it."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from gm_assistant.errors import UserError
from gm_assistant.exchange import limits
from gm_assistant.exchange.contents import FileContents, Shared
from gm_assistant.forces.roster import Roster
from gm_assistant.rules.entry import Entry, Record
from gm_assistant.rules.house import HouseRules
from gm_assistant.scenarios.campaign import Campaign
from gm_assistant.scenarios.scenario import Scenario
from gm_assistant.upgrade.format_1 import SHARE_FILE, Converter

FORMAT, VERSION = "gm-assistant", 2
SECTIONS = {"campaigns": Campaign, "scenarios": Scenario, "rosters": Roster}
COPIES, LINK = ("profile", "entry"), "use"
"""The fields that hold a copy of an entry. In the file each copy is written once, and they link to it."""


class _File(Record, frozen=True):
    format: Literal["gm-assistant"]
    system: str
    campaigns: dict[str, Campaign] = {}
    scenarios: dict[str, Scenario] = {}
    rosters: dict[str, Roster] = {}
    house_rules: HouseRules | None = None
    photos: dict[str, bytes] = {}


def share_file(contents: FileContents) -> bytes:
    labels: dict[bytes, str] = {}
    entries, namesakes = dict[str, object](), Counter[str]()

    def link(entry: dict[str, Any]) -> dict[str, str]:
        if (key := msgspec.json.encode(entry)) not in labels:
            label = f"{entry['kind']}:{entry['name']}"
            namesakes[label] += 1
            labels[key] = label if namesakes[label] == 1 else f"{namesakes[label]}:{label}"
            entries[labels[key]] = entry
        return {LINK: labels[key]}

    content: dict[str, object] = {"format": FORMAT, "version": VERSION, "system": contents.system}
    for section, kind in SECTIONS.items():
        if found := {key: _shared(each) for key, each in contents.documents.items() if isinstance(each, kind)}:
            content[section] = _with_copies(msgspec.to_builtins(found), link)
    extras = {"house_rules": contents.house, "entries": entries, "photos": contents.photos}
    content |= {key: value for key, value in extras.items() if value}
    return msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"


def read_share_file(text: str) -> FileContents:
    content = plain_json(text)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise UserError("This JSON is not a share file, a New Recruit roster or a Foundry VTT roll table.")
    content = up_to_date(content, SHARE_FILE, str(content.get("system")))
    try:
        entries = msgspec.convert(content.pop("entries", {}), dict[str, Entry])
        sizes, unpacked = {label: len(msgspec.json.encode(entry)) for label, entry in entries.items()}, 0

        def copy(link: dict[str, Any]) -> object:
            nonlocal unpacked
            if LINK not in link:
                return link
            if (label := str(link[LINK])) not in entries:
                raise UserError(f"The share file is damaged: it uses the entry “{label[:60]}”, but does not hold it.")
            limits.UNPACKED.check(unpacked := unpacked + sizes[label])
            return entries[label]

        file = msgspec.convert(_with_copies(content, copy), _File)
    except msgspec.ValidationError as error:
        raise UserError(f"The share file is damaged: {error}.") from error
    sections: list[Mapping[str, Shared]] = [file.campaigns, file.scenarios, file.rosters]
    documents: dict[str, Shared] = {key: _shared(each) for section in sections for key, each in section.items()}
    if len(documents) < sum(map(len, sections)):
        raise UserError("The share file is damaged: two things in it have the same id.")
    if not (documents or file.house_rules):
        raise UserError("The share file is empty.")
    return FileContents(file.system, documents, file.house_rules, photos=file.photos)


def plain_json(text: str) -> object:
    try:
        content = msgspec.json.decode(text)
    except RecursionError:
        limits.NESTING.check(limits.NESTING.most + 1)
    except (msgspec.DecodeError, ValueError) as error:
        raise UserError(f"The file is damaged or cut short: {error}.") from error
    level, depth = [content], 0
    while level := [each for each in level if isinstance(each, (dict, list))]:
        limits.NESTING.check(depth := depth + 1)
        level = [inner for each in level for inner in (each.values() if isinstance(each, dict) else each)]
    return content


def up_to_date(content: object, kind: str, system: str) -> dict[str, Any]:
    """All of it but its version, as the present version would have it."""
    if not isinstance(content, dict) or type(version := content.get("version")) is not int or version < 1:
        raise UserError("It does not say which version of the format it is in.")
    if version > VERSION:
        raise UserError(f"It comes from a newer GM Assistant (format {version}). Update the app to read it.")
    rest = {key: value for key, value in content.items() if key != "version"}
    return Converter(system).converted(rest, kind) if version == 1 else rest


def _shared(document: Shared) -> Shared:
    """Rolls that are still being made belong to a battle, and battles stay at home."""
    return replace(document, aftermath=None) if isinstance(document, Campaign) else document


def _with_copies(value: object, change: Callable[[dict[str, Any]], object]) -> object:
    if isinstance(value, dict):
        return {
            key: change(each) if key in COPIES and isinstance(each, dict) else _with_copies(each, change)
            for key, each in value.items()
        }
    return [_with_copies(each, change) for each in value] if isinstance(value, (list, tuple)) else value
