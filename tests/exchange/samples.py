"""Small files of our own, and short ways to read them."""

import io
import zipfile

import openpyxl

from gm_assistant.exchange.readers.recognition import SourceFile, Wishes, read

SHEET = """Unit,Count,Profile,Gear
Première,4,Marine,"powered armour, bolt gun, bolt pistol, knife"
Première,1,Marine champion,"powered armour, bolt pistol, chainsword, knife"
"""
LIST = """Première:
4 x Marine: powered armour, bolt gun, bolt pistol, knife
1 x Marine champion: powered armour, bolt pistol, chainsword, knife
"""
TABLE = "# Loot\n\n| d6 | Result |\n|---|---|\n| 1-2 | Teeth |\n| **3–5** | Rope, frayed |\n| 6 | bolter |\n"
GUNS = 'Weapon;Short range;Long;Str;Damage;Save mod.;Pts\nRivet gun;6;12";3.0;d3;−1;1,5\nNail gun;4;8;2;1;-;½\n'


def profile(name, sort, **figures):
    cells = "".join(f'<characteristic name="{key}">{value}</characteristic>' for key, value in figures.items())
    return f'<profile name="{name}" typeName="{sort}"><characteristics>{cells}</characteristics></profile>'


def selection(name, sort, number=1, cost=0, *children, profiles="", custom="", notes=""):
    return (
        f'<selection name="{name}" customName="{custom}" type="{sort}" number="{number}">'
        f"<customNotes>{notes}</customNotes><profiles>{profiles}</profiles><selections>{''.join(children)}</selections>"
        f'<costs><cost name=" PL" value="7.0"/><cost name=" Points" value="{cost}"/></costs></selection>'
    )


def roster_xml(*selections, total=None):
    costs = "" if total is None else f'<costs><cost name=" Points" value="{total}"/></costs>'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>'
        f'<roster name="Tin guard" xmlns="http://www.battlescribe.net/schema/rosterSchema">{costs}<forces>'
        f'<force name="Army"><forces><force name="Wing"><selections>{"".join(selections)}</selections></force></forces>'
        "</force></forces></roster>"
    )


RIFLE = profile("Tin rifle", "Weapon", Range="24", S=3)
SQUAD = selection(
    *("Line squad", "unit", 1, 10),
    selection("Marine", "model", 1, 12, selection("Bolter", "upgrade", 1, 2), custom="Sergeant Solder"),
    selection(
        *("Tin soldier", "upgrade", 3, 20, selection("Tin rifle", "upgrade", 3, 4.5, profiles=RIFLE)),
        profiles=profile("Tin soldier", "Unit", M='6"', BS="4+", T=3, W=1, Save="5+"),
    ),
    selection("Drum", "upgrade", 1, 5),
)
WALKER = selection("Clockwork walker", "unit", 1, 60, profiles=profile("Clockwork walker", "Engine", Move=8, HP=6))
SETTING = selection("Battle size", "upgrade")
ROS = roster_xml(SETTING, SQUAD, WALKER, total="113.5")
"""10 + 12 + 2 + 20 + 4½ + 5 for the squad, and 60."""


def zipped(method=zipfile.ZIP_DEFLATED, **parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def parsed(games, content, name="army", **wishes):
    return read(SourceFile(name, content.encode() if isinstance(content, str) else content), games, Wishes(**wishes))


def checked(games, content, name="army", **wishes):
    contents = parsed(games, content, name, **wishes)
    contents.check()
    return contents


def outline(roster):
    return [
        (unit.name, [(model.count, model.title, list(map(str, model.gear))) for model in unit.models])
        for unit in roster.units
    ]


def told(roster):
    """Such as "9 Ork: Bolt gun; 1 Ork!: Flamer | 5 Gretchin", with a bar between units and ! for a leader."""

    def row(model):
        about = "".join([f" “{model.name}”" if model.name else "", "!" if model.leader else ""])
        things = sorted([*map(str, model.gear), *(f"{key}={value}" for key, value in model.edits.items())])
        return f"{model.count} {model.profile.name}{about}: {', '.join(things)}".removesuffix(": ")

    return " | ".join("; ".join(sorted(map(row, unit.models), reverse=True)) for unit in roster.units)
