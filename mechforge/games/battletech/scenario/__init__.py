"""Scenarios of BattleTech: the file, staging, random scenarios and findings."""
