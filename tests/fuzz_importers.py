"""Feeds damaged and invented files to every importer. Each must give a result or a clear error, and soon.

    python -m tests.fuzz_importers [--minutes 5] [--seed 0] [MORE SAMPLE FILES]

Whatever crashes or is slow is saved in a folder whose name is printed, and the exit code is then 1.
"""

import argparse
import faulthandler
import random
import re
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from gm_assistant.app.app import App
from gm_assistant.app.importing import games_on
from gm_assistant.app.previews import mismatch, sections
from gm_assistant.errors import UserError
from gm_assistant.exchange.contents import Format
from gm_assistant.exchange.readers.lists.words import KEYWORDS
from gm_assistant.games import GAMES
from tests.exchange.samples import parsed
from tests.exchange.test_round_trips import SAMPLES, SCRAPS, WRITERS, any_roster, damaged
from tests.exchange.test_typed_list import WAYS

SLOW, HUNG = 3, 120
"""Seconds of processor time for one small file, and seconds before the run is stopped with a traceback."""
WORDS = [
    *(" ".join(words) for words in KEYWORDS),
    *SCRAPS,
    *["Orks", "Ork champion", "bolters", "flamer", "Land Raider", "Regulars", "LA", "Stormtroopers", "crew"] * 6,
    *["1", "2", "5", "500", "one", "5x", "x2", "(3)", "10-man", "\n", "\n- ", "\n\n", ":", ",", "with", "and"] * 6,
    *["WS=5", "+1 T", "4 3 3 3 4 1 3 1", "“Bo”", "[b]", "[*]", "(7 pts)", "Total:", "Game:", "d6", "1-3", "6+", "->"],
]


def samples(games, paths):
    found = [*SAMPLES.items(), *((path.name, path.read_bytes()) for path in paths)]
    for seed, game in enumerate(games * 2):
        found += [(f"a.{ending}", write(any_roster(game, seed), game)) for ending, write in WRITERS.items()]
    return [(name, content.encode() if isinstance(content, str) else content) for name, content in found]


def reworded(content, chance):
    parts = re.split(r"(\W)", content.decode(errors="replace"))
    for _ in range(chance.randint(1, 4)):
        place = chance.randrange(len(parts))
        other = chance.randrange(len(parts))
        new = chance.choice([[], [f" {chance.choice(WORDS)} "], parts[other : other + 9], [parts[other] * 300]])
        parts[place : place + chance.choice([0, 1, 1, 5])] = new
        parts = parts or [""]
    return "".join(parts).encode()


def invented(files, chance):
    sentences = [text.replace(" // ", "\n") for texts in WAYS.values() for text in texts]
    way = chance.random()
    if way < 0.2:
        return "a.txt", " ".join(["5 Orks", *chance.choices(WORDS, k=chance.randint(1, 12))][way < 0.1 :]).encode()
    if way < 0.5:
        return "a.txt", reworded("\n".join(chance.choices(sentences, k=chance.randint(1, 3))).encode(), chance)
    name, content = chance.choice(files)
    return name, chance.choice([damaged, reworded])(content, chance)


def previewed(games, name, content, form):
    with suppress(UserError):
        contents = parsed(games, content, name, format=form)
        [game] = [each for each in games if each.id == contents.system]
        mismatch(contents, game)
        list(sections(contents, game))
        contents.check()
        return "read"
    return "refused"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("files", nargs="*", type=Path)
    options = parser.parse_args()
    chance, outcomes, seen = random.Random(options.seed), Counter(), set()
    folder, end = Path(tempfile.mkdtemp(prefix="fuzz-")), time.monotonic() + 60 * options.minutes
    with tempfile.TemporaryDirectory() as home, closing(App(GAMES, Path(home))) as app:
        files = samples(games := games_on(app.registry), options.files)
        while time.monotonic() < end:
            name, content = invented(files, chance)
            form, start = chance.choice([None, None, None, chance.choice(list(Format))]), time.process_time()
            (folder / "last").write_bytes(content)
            faulthandler.dump_traceback_later(HUNG, exit=True)
            try:
                outcome = previewed(games, name, content, form)
                trouble = f"Slow: {name}" if time.process_time() - start > SLOW else ""
            except Exception:
                outcome, trouble = "crashed", "".join(traceback.format_exc().splitlines(keepends=True)[-4:])
            outcomes[outcome] += 1
            if trouble and (place := trouble.partition("\n")[0]) not in seen:
                seen.add(place)
                (path := folder / f"{len(seen)}-{name}").write_bytes(content)
                print(f"{path}, read as {form}: {content[:200]}\n{trouble}", flush=True)
        faulthandler.cancel_dump_traceback_later()
    print(f"{outcomes.total()} files: {dict(outcomes)}. {len(seen)} troubles are in {folder}")
    return 1 if seen else 0


if __name__ == "__main__":
    sys.exit(main())
