"""The rules of BattleTech, by the 1985 rulebook, with the equipment of later editions.

Start with `turn`, which has the sequence of play. A docstring's "Rulebook:" line names a section of the
1985 book by its heading. Later equipment has no section there: docs/battletech.md gives its sources, and
the reading that we took wherever the book is unclear.
"""
