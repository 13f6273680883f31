"""The tactical bot for BattleTech.

`tactical` answers each decision, with `moving` and `firing`. They weigh every choice in points of expected
damage, at the odds that the rules give. The weights in these modules are the bot's own, and are not rules.
"""
