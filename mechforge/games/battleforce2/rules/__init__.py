"""BattleForce 2: units of elements on hexes. `turn.py` is the sequence of play."""
