"""The Abstract Combat System: its rules, its bot and its scenarios. `game.py` joins them."""
