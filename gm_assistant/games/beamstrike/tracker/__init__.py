"""What Beamstrike has the turn tracker remember."""
