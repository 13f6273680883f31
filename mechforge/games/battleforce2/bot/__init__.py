"""The tactical bot of BattleForce 2."""
