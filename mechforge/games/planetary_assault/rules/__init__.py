"""Planetary Assault, from the BattleForce 2 box: battles on the battle board, and the invasion of a world."""
