"""The tactical bot of BattleForce 2. Start with `tactical.py`.

It weighs everything in points of elements destroyed (see `valuation.py`). Its weights and thresholds are its
own judgement, and no part of the rules.
"""
