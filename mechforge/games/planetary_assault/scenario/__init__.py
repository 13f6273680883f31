"""Scenarios of Planetary Assault: the file, staging, random scenarios and findings."""
