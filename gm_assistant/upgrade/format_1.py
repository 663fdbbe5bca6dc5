"""Turns the JSON of library format 1 and share file version 1 into that of format and version 2."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from gm_assistant.rules.names import slug
from gm_assistant.upgrade.escapes import unescaped
from gm_assistant.upgrade.gains import gains_of, with_gains
from gm_assistant.upgrade.results import with_scores

Json: TypeAlias = dict[str, Any]
Conversion: TypeAlias = Callable[[Any], Any]

EVENT, MODEL, SHARE_FILE = "event", "model", "share file"
"""What it converts besides the library's kinds of document."""
AWAY = "while the GM was away"
TITLES = ("Off table", "Out of control", "Smell of burning")
"""Reminders that only happen to have the label of a status as their topic."""
NEW_OPTIONS = {"rogue-trader": ["robot-malfunction"]}
"""Optional rules that came with format 2, and are off unless asked for. A battle lists only what is off."""


def _fields(**conversions: Conversion) -> Conversion:
    """For an object. Its other fields stay as they are, and so does a null."""
    return lambda value: (
        value and {key: conversions[key](each) if key in conversions else each for key, each in value.items()}
    )


def _each(conversion: Conversion) -> Conversion:
    """For the items of a list, or the values of an object."""

    def convert(values: list[Any] | Json) -> list[Any] | Json:
        if isinstance(values, dict):
            return {key: conversion(each) for key, each in values.items()}
        return list(map(conversion, values))

    return convert


def _cause(label: str) -> str:
    return "catching-up" if label == AWAY else slug(label)


def _switches(switches: dict[str, bool]) -> dict[str, bool]:
    return {slug(label): on for label, on in switches.items()}


class Converter:
    """Converts one document, and then its events if it is a battle: their labels name its sides and its gear."""

    def __init__(self, system: str) -> None:
        self._system = system
        self._sides: dict[str, str] = {}
        """Their ids by name."""
        self._gear: dict[str, str] = {}
        """The links of weapons and shields, by name."""

        entry, status, status_ids = self._entry, self._status, _each(self._status_id)
        gear = _each(_fields(entry=entry))
        model = _fields(profile=entry, gear=gear)
        units = _each(_fields(models=_each(model)))
        house = _fields(entries=_each(entry))
        paragraphs = _each(_fields(text=unescaped))
        timed = _fields(phase=slug)
        side = _fields(statuses=status_ids, postings=_each(_fields(statuses=status_ids)))
        army = _fields(units=units, statuses=status_ids, unit_statuses=_each(status_ids), unaltered=_each(model))
        contingent = _fields(away=_each(_fields(model=model)), stores=gear, story=_each(unescaped))
        roster = _fields(units=units)
        scenario = _fields(sides=_each(side), paragraphs=paragraphs, timers=_each(timed), turn=slug, switches=_switches)
        unscored = _fields(contingents=_each(contingent), aftermath=_fields(rulings=self._rulings))
        battle = _fields(
            armies=_each(lambda value: army(self._noted(value))),
            house=house,
            first_turn=_each(timed),
            off=_each(slug),
            timers=_each(timed),
            special_rules=paragraphs,
        )
        event = _fields(
            **dict.fromkeys(("moment", "until", "since", "ends", "timer"), timed),
            **dict.fromkeys(("status", "deed", "link"), status),
            gauge=self._gauge,
            cause=_cause,
            option=slug,
            reminder=self._reminder,
            entry=entry,
            house=house,
            changed=units,
        )

        def campaign(value: Json) -> Json:
            return with_scores(unscored(value))

        self._conversions: dict[str, Conversion] = {
            MODEL: model,
            EVENT: lambda value: event(_renamed(value)),
            "roster": roster,
            "scenario": scenario,
            "campaign": campaign,
            "house-rules": house,
            "battle": lambda value: battle(value | {"off": [*value.get("off", ()), *NEW_OPTIONS.get(system, ())]}),
            SHARE_FILE: _fields(
                rosters=_each(roster),
                scenarios=_each(scenario),
                campaigns=_each(campaign),
                house_rules=house,
                entries=_each(entry),
            ),
        }

    def converted(self, value: Json, kind: str) -> Json:
        """A damaged one is left as it is, to be reported by whatever reads it."""
        try:
            result: Json = self._conversions[kind](value)
        except (AttributeError, KeyError, TypeError):
            return value
        return result

    def _noted(self, army: Json) -> Json:
        self._sides[army["name"]] = army["id"]
        return army

    def _entry(self, entry: Json) -> Json:
        if "use" in entry:
            # A share file's link to one of its entries.
            return entry
        entry = with_gains(entry, self._system)
        if entry["kind"] in ("weapon", "shield"):
            link = f"{entry['kind']}:{entry.get('id', entry['name'])}"
            self._gear[entry["name"]] = link
            # A recharging weapon was named without anything in brackets.
            self._gear.setdefault(entry["name"].partition(" (")[0], link)
        return entry

    def _link(self, kind: str, name: str) -> str:
        return self._gear.get(name, f"{kind}:{name}")

    def _status_id(self, label: str) -> str:
        """Words that are no status of the game, as a GM's own power may inflict, are their own id."""
        return slug(label) if slug(label) in gains_of(self._system).statuses else label

    def _status(self, label: str) -> Json:
        if self._status_id(label) == label:
            match self._system, label.rpartition(" "):
                case "rogue-trader", (weapon, _, "recharging"):
                    return {"id": "recharging", "value": self._link("weapon", weapon)}
                case "beamstrike", _ if (name := label.removeprefix("Held by ")) != label:
                    return {"id": "held-by", "value": self._sides.get(name, name)}
                case "beamstrike", (shield, _, "down"):
                    return {"id": "shield-down", "value": self._link("shield", shield)}
                case "star-wars", ("Holding checkpoint", _, number) if number.isdecimal():
                    return {"id": "holding-checkpoint", "value": int(number)}
        return {"id": self._status_id(label)}

    def _gauge(self, label: str) -> Json:
        """Any but these few counted the shots of the weapon that it named."""
        if label in ("Psi-points", "Speed", "Height", "Dodges", "Suspension", "Heavy suspension"):
            return {"id": slug(label)}
        rounds = "rounds-left" if self._system == "beamstrike" else "ammunition"
        return {"id": rounds, "value": self._link("weapon", label)}

    def _rulings(self, rulings: dict[str, str]) -> dict[str, str]:
        """The key of one on a machine's damaged system ended with that status."""
        parts = {key.rpartition("/"): ruling for key, ruling in rulings.items()}
        return {model + slash + self._status_id(label): ruling for (model, slash, label), ruling in parts.items()}

    def _reminder(self, key: str) -> str:
        """Only Rogue Trader had labels in its topics: a rout's cause, a recharging weapon and a power kept up."""
        if self._system != "rogue-trader":
            return key
        if rout := re.fullmatch(rf"(rout/.*/)(a parting blow|{AWAY})(/\d+/.*)", key):
            return rout[1] + _cause(rout[2]) + rout[3]
        if recharge := re.fullmatch("(?!timer/|length/)(.+) recharging(/.*)", key):
            return f"recharging={self._link('weapon', recharge[1])}{recharge[2]}"
        topic, slash, rest = key.partition("/")
        return key if topic in TITLES else self._status_id(topic) + slash + rest


def _renamed(event: Json) -> Json:
    if event["type"] not in ("marked", "mapped"):
        return event
    tag, field = ("model status", "status") if event["type"] == "marked" else ("mapped", "item")
    return {field if key == "mark" else key: each for key, each in event.items()} | {"type": tag}
