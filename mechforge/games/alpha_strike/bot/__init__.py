"""The tactical bot for Alpha Strike. It looks one turn ahead, and counts everything in Point Value.

`tactical` answers each decision. For a move, `goals` or `hunting` says where a unit should go, `places`
offers some places, `appraisal` says what each is worth in the fight, and `moving` chooses among them.
`firing` chooses attacks, and `yardsticks` has the camper and the rusher. The weights in these modules are the
bot's own, and are not rules.
"""
