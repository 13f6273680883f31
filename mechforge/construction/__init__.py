"""Construction: turning a design into a 'Mech, and checking it against the construction rules.

`check.check` is the way in. It puts the design's items into critical slots (`layout`), reads the mounted
items back from those slots (`mounts`), spreads the armor (`armor`), weighs everything (`mass`), and then runs
each rule in `rules/`. The rules that are a count, a pairing or a ban are rows of a table, which `limits`
checks. `check.check_all` checks all the configurations of an OmniMech, around one layout of their base
(`omni_layout`). `describe` goes the other way, from a 'Mech to a design file.

Sections are cited from the chapter "BattleMech Design" of the 1985 BattleTech rulebook. The rules for later
equipment are facts taken from other programs, which docs/conversions.md names.
"""
