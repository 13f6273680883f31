"""The tactical bot for BattleTech."""
