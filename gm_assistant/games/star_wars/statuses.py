"""The statuses that the code sets and reads. statuses.toml has their labels and their effects."""

from gm_assistant.rules.status import Status

MOVED, RAN, STOOD = MOVES = Status("moved"), Status("ran"), Status("stood-still")
FIRED, FOUGHT, CHARGED, RETURNED = Status("fired"), Status("fought"), Status("charged"), Status("returned")
STRIKES_FIRST, TRIED_TO_LEAVE = Status("won-the-roll-off"), Status("tried-to-break-away")
IN_COVER, REGROUPING, RETREATING = Status("in-cover"), Status("regrouping"), Status("retreating")
IN_RANGE_OF, CAUGHT_BY = Status("in-command-range-of"), Status("caught-by")
HAS_INITIATIVE, IN_ROUT = Status("holding-the-initiative"), Status("routing")
CHECKPOINTS = tuple(Status("holding-checkpoint", number) for number in range(1, 6))
