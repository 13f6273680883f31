"""BattleForce 2: its rules, its bot and its scenarios. `game.py` joins them."""
