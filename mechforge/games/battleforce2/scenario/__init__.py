"""Scenarios of BattleForce 2: the file, staging, random scenarios and findings."""
