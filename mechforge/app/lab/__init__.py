"""The 'Mech lab: showing a YAML design as a form, and making each change that a player asks for in its text.

`opening.py` reads the text. `fields.py`, `armor.py`, `slots.py`, `catalogue.py`, `quirks.py` and `prose.py`
each give one part of the form, and `causes.py` says where in the form each fault belongs. `editing.py` makes
a change, through the `*_edits.py` modules. Nothing here judges a design: that is done by the same rules as
for `validate`.
"""
