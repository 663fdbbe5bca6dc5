"""Reads an army as people type it: "5 x Marine: bolter, powered armour"."""

import re
from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from gm_assistant.combat.cancellation import checkpoint
from gm_assistant.exchange import limits
from gm_assistant.exchange.readers.roster_lines import WrittenLine, WrittenRoster
from gm_assistant.exchange.readers.unpacking import tidy
from gm_assistant.rules import names

BULLET = re.compile(r"([-*+•–·]|\d{1,3}[.)]) ")
PRICE = re.compile(r" ?[-–—=,(\[] ?[-−]?[\d?¼½¾⅓][\d.,¼½¾⅓†*‡?+ ]{0,30}(pts?|points?)\.?( each)?[)\]]?(?=:|$)", re.I)
COUNT_FIRST = re.compile(
    r"(?P<count>[-−]?[\d¼½¾][\d.,/¼½¾]{0,12})(?P<times> ?[x×*] | ?×|(?-i:x(?=[A-Z]))| )(?P<rest>.+)", re.I
)
COUNT_LAST = re.compile(r"(?P<rest>.+?) (?:[x×] ?|\([x×]?(?=\d+\)))(?P<count>-?[\d.,]{1,12})\)?", re.I)
BEFORE_GEAR = re.compile(r":| [-–—] | (?:each |all )?(?:armed |equipped )?(?:with|w/) |, ", re.I)
MODEL = re.compile(r"(?P<profile>[^“\"\[]*)(?:[“\"](?P<name>[^”\"]*)[”\"] ?)?(?:\[(?P<about>[^]]*)\])?")
FACT = re.compile(r"(?P<what>game|limit|total)(?: points)?(?::| (?=\d)) ?(?P<value>.*)", re.I)


def has_counts(text: str) -> bool:
    """Whether some line begins like "5 x Marine", or names the game as our own text does."""
    return "\nGame: " in text[:1000] or bool(
        re.search(r"^[-*+•–· \t]{0,12}\d{1,4}[ \xa0]?([x×][ \xa0]|×)[ \xa0]{0,4}[^\W\d]", text, re.M | re.I)
    )


def read_typed_list(text: str, name: str, is_profile: Callable[[str], bool]) -> WrittenRoster:
    """A line that names no model heads a unit. If no models follow it, it was a model after all."""
    written = [(number, tidy(line)) for number, line in enumerate(text.split("\n"), 1)]
    for number, line in written:
        limits.LINE.check(len(line), f"Row {number}")
    facts = {found["what"].lower(): found["value"] for _, line in written if (found := FACT.fullmatch(line))}
    kept = [(number, line) for number, line in written if re.search(r"[^\W_]", line) and not FACT.fullmatch(line)]
    models = [_model(number, line, is_profile) for number, line in kept]
    lines: list[WrittenLine] = []
    unit, is_headed, before, unnamed = "", False, 0, count(1)
    for place, ((number, line), model) in enumerate(zip(kept, models, strict=True)):
        is_followed = any(models[place + 1 : place + 2])
        if model:
            if not is_headed and (not unit or number > before + 1):
                unit = f"Unit {next(unnamed)}"
            lines.append(replace(model, unit=unit))
            before = number
        elif not place and (line.startswith("# ") or not line.startswith("#")) and not is_followed:
            name = _heading(line)
        elif is_followed or line.startswith("#") or line.endswith(":"):
            unit, is_headed = _heading(line), True
            lines.append(WrittenLine(number, unit))
        else:
            lines.append(WrittenLine(number, unit or name, "1", line))
    return WrittenRoster(
        name, lines, facts.get("game", ""), facts.get("limit", ""), facts.get("total", "").partition(" (")[0]
    )


def _heading(line: str) -> str:
    if line.startswith("#"):
        return PRICE.sub("", line.lstrip("#").strip(), 1).removesuffix(":")
    return PRICE.sub("", re.sub(r"\[/?[biu]\]", "", line).strip("*_=+- ")).removesuffix(":").strip("*_ ")


def _model(number: int, line: str, is_profile: Callable[[str], bool]) -> WrittenLine | None:
    checkpoint()
    if line.startswith("#"):
        return None
    bullet = BULLET.match(line)
    text = PRICE.sub("", line[bullet.end() if bullet else 0 :])
    first = COUNT_FIRST.fullmatch(text)
    is_counted = bool(first and first["times"].strip())
    head, gear = _halves(first["rest"].strip() if first else text, is_profile)
    last = None if first else COUNT_LAST.fullmatch(head)
    counted = first or last
    parts = MODEL.fullmatch(head := last["rest"] if last else head)
    profile = parts["profile"].strip() if parts else head
    if not (is_counted or last or gear or bullet) and (text.endswith(":") or not (first or is_profile(profile))):
        return None
    about = [each.strip() for each in re.split(r"[,;](?!\d)", parts["about"] or "")] if parts else []
    posts = (each for each in about if "=" not in each and names.key(each) != "leader")
    return WrittenLine(
        number,
        "",
        counted["count"] if counted else "1",
        profile,
        gear.strip(),
        (parts and parts["name"]) or "",
        "leader" in map(names.key, about),
        " ".join(posts),
        ", ".join(each for each in about if "=" in each),
    )


def _halves(text: str, is_profile: Callable[[str], bool]) -> tuple[str, str]:
    """Who, and what they carry. A colon outranks the other ways to say it, and nothing in a name counts."""
    masked = re.sub(r"[“\"\[][^“”\"\[\]]*[”\"\]]", lambda name: "_" * len(name[0]), text)
    if ":" not in masked and is_profile(text):
        return text, ""
    if ":" not in masked and text.endswith(")") and " (" in text and not COUNT_LAST.fullmatch(text):
        head, _, gear = text[:-1].partition(" (")
        if not BEFORE_GEAR.search(head):
            return head, gear
    found = re.search(":", masked) or BEFORE_GEAR.search(masked)
    return (text[: found.start()].strip(), text[found.end() :]) if found else (text, "")
