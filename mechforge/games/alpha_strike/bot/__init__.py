"""The tactical bot for Alpha Strike. It looks one turn ahead, and counts everything in Point Value.

`tactical` answers each decision, with `moving` and `firing`. The weights in these modules are the bot's
own, and are not rules.
"""
