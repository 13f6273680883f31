"""The record sheet of each kind of unit: a module or folder of the kind's name, as `KindSheet` describes."""
