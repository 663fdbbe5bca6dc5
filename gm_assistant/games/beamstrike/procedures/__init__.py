"""What the calculator offers for Beamstrike."""
