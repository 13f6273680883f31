"""BattleForce 2: a record sheet for each battalion, and the counters of its units and commands."""
