"""What the rules would say against a Beamstrike roster."""
