"""The kinds of unit. Each has a folder here, whose `kind.py` holds its `UnitKind` record."""
