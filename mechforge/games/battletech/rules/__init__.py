"""BattleTech, by the 1985 rulebook, with the equipment of later editions."""
