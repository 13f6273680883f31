"""The games. Each folder has the same four parts: `game.py`, `scenario/`, `bot/` and `rules/`."""
