"""The rules of BattleForce 2, in which each counter on the hex map is a unit of several elements.

Start with `turn.py`, the sequence of play. Throughout, side 0 is the attacker and side 1 the defender, so `1
- side` is the enemy. A facing is 0 to 5, clockwise from north. MP stands for Movement Points. "Rulebook"
names a heading in the BattleForce 2 rulebook, and docs/battleforce2.md explains the special abilities, such
as `if` and `prb`.
"""
