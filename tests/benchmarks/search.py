"""Searching as one types, over ten copies of the Rogue Trader pack."""

import re
import shutil
from importlib.resources import files

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_assistant.games import GAMES
from gm_assistant.rules import names
from tests.benchmarks.timing import milliseconds, report
from tests.ui.driver import GameMaster, running_loop

COPIES = 10
SEARCHES = ("las-cannon", "bólter", "rout test", "space marine", "hard cover", "aura of", "the", "zzz")


def run(folder):
    pack = shutil.copytree(str(files("rulesdata") / "rogue_trader"), folder / "packs" / "rogue_trader")
    for file in list(pack.glob("*.toml")):
        for copy in range(1, COPIES):
            text = re.sub(r'(?m)^(name|id) = "(.*)"$', rf'\1 = "\2 mark {copy}"', file.read_text(encoding="utf-8"))
            file.with_stem(f"{file.stem}_{copy}").write_text(text, encoding="utf-8")
    qt_app = QApplication.instance() or QApplication([])
    with running_loop(qt_app):
        gm = GameMaster(folder / "home", [GAMES[0]._replace(folder=pack), *GAMES[1:]])
        gm.click("Play the Farm")
        gm.command("find-rule")
        measure(gm)
        gm.close()


def measure(gm):
    rules, field = gm.workspace.game.rules, gm.find("Search the rules")
    entries = [entry for kind in rules.kinds for entry in rules.entries(kind)]
    index = [(entry, names.search_words(entry.name, *entry.aliases) + names.words(entry.summary)) for entry in entries]
    typed = [text[:length] for text in SEARCHES for length in range(1, len(text) + 1)]

    def scan(text):
        terms = names.words(text)
        return [entry for entry, words in index if all(any(word.startswith(term) for word in words) for term in terms)]

    def keystroke(text):
        field.setText(text)
        field.textEdited.emit(text)
        qt_app.processEvents()

    qt_app = QApplication.instance()
    QTest.qWait(300)
    print(f"Search as you type: {len(typed)} keystrokes over {len(entries):,} entries")
    report("baseline: a scan in memory", [milliseconds(scan, text) for text in typed])
    report("the store", [milliseconds(rules.search, text) for text in typed])
    report("the panel, from key to repaint", [milliseconds(keystroke, text) for text in typed])
