"""Planetary Assault: the force sheet, two-sided counters and the battle board."""
