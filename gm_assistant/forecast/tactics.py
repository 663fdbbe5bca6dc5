"""The few ways in which a forecast's units behave."""

from enum import StrEnum


class Tactic(StrEnum):
    """What a unit tries to do. Whatever it is, it fires at the target that it expects to cost the enemy most."""

    HOLD = "hold"
    ADVANCE = "advance"
    ASSAULT = "assault"
    OBJECTIVE = "objective"

    @property
    def label(self) -> str:
        return "Take an objective" if self is Tactic.OBJECTIVE else self.capitalize()

    @property
    def words(self) -> str:
        return {
            "hold": "It stays where it is, and fires.",
            "advance": "It closes to a good range, stops in cover if there is some, and charges only if that pays.",
            "assault": "It makes for the nearest enemy that it can hurt, and charges.",
            "objective": "It makes for the nearest objective on the map that its side does not hold, and stays there.",
        }[self]


ESTIMATE = "This is an estimate under simple tactics. Real players will do better, and worse."
