"""A 'Mech's values, and its figures at each larger scale of play.

A function here that takes a `work` records its steps in it, for `--explain`. The call `work(label, value,
how, *terms)` returns `value` unchanged, so a number and its explanation cannot disagree.

docs/conversions.md and docs/force-conversions.md give the sources of these methods, and say which parts are
published, which are fitted to published figures, and which are house values.
"""
