"""The statuses that the code names. Their labels and effects are in the pack's statuses.toml."""

from gm_assistant.rules.status import Status

MOVED = Status("moved")
FIRED = Status("fired")
MOVED_AGAIN = Status("moved-again")
BROKEN = Status("broken")
CONCEALED = Status("concealed")
DEPLOYED = Status("deployed")
SUPPRESSED = Status("suppressed")
CONFUSED = Status("confused")
RALLIED = Status("rallied")
AMBUSHED = Status("taken-by-surprise")
HULL_DOWN = Status("hull-down")
LANDED = Status("landed")
UNLOADED = Status("unloaded")
EXPOSED = Status("exposed")
EVACUATED = Status("evacuated")
HELD_BY = Status("held-by")
UNDER_FIRE = Status("under-suppressing-fire-from")
SUPPRESSED_BY = Status("kept-down-by")
GLANCED = Status("glancing-hit")
STUNNED = Status("stunned")
PATIENT = Status("awaiting-a-medic")
JOLTED = Status("may-malfunction")
FAULTY = Status("malfunctioning")
SPENT = Status("spent")
SHIELD_HIT = Status("shield-hit")
SHIELD_PIERCED = Status("shield-pierced")
SHIELD_FAILED = Status("a-shield-failed")
SHIELD_DOWN = Status("shield-down")
CREW_SHAKEN = Status("crew-shaken")
SPOILS_AIM = (CREW_SHAKEN, Status("gun-sight"), Status("turret"), Status("light-weapons"), Status("sensors"))
"""Lasting damage that hampers a vehicle's fire, but does not stop it."""
IMMOBILISED = Status("immobilised")
DODGES = Status("dodges")
ROUNDS = Status("rounds-left")

IN_COVER = (Status("in-soft-cover"), Status("in-hard-cover"), Status("in-reinforced-cover"))
WRECKS = KO1, KO2, DESTROYED = Status("ko1"), Status("ko2"), Status("destroyed")
SUSPENSION = (Status("suspension"), Status("heavy-suspension"))
"""Gauges, each of which counts hits."""

DEFEATED = Status("defeated")
SPLIT_UP = Status("split-up")
ALTITUDES = FLYING_LOW, FLYING_HIGH = Status("flying-low"), Status("flying-high")
TARGETERS_OUT = Status("targeters-out")
SEARED_BY, POUNDED_BY = Status("under-beam-or-flame-from"), Status("under-total-fire-from")
SHIELD_ON, SHIELD_OFF = Status("shield-on"), Status("shield-off")
SHIELD_SETTINGS = {"stops-energy": Status("set-against-energy"), "stops-projectile": Status("set-against-projectiles")}
"""Of a multi-shield, by the one tag that is left to it."""
RIDER_HIT, DRIVER_HIT, PASSENGERS_HIT = Status("rider-hit"), Status("driver-hit"), Status("passengers-hit")
"""The value of the first two is the place of the hit's damage class."""
NO_DRIVER = Status("no-driver")
FOUGHT = Status("fought")
