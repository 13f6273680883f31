"""The bots for BattleTech: the tactical one, and the camper and the rusher in `yardsticks`.

`tactical` answers each decision. For a move, `plan` or `siege` says what the 'Mech is after, `paths` lists
the `places` within its `scope`, `guessing` ranks those, and `position_score` scores the best few from the
`exchange` with each enemy; `moving` puts these together. `firing` chooses its volley and `striking` its
blows.

Every choice is weighed in points of expected damage, at the odds that the rules give. The weights in these
modules are the bot's own, and are not rules.
"""
