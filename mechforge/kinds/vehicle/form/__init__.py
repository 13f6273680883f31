"""A vehicle's YAML design.

`keys` is the shape of the file. `reader` turns a file into designs and checks them, with `locations`, `items`
and `armor` for those parts. `writer` describes a built vehicle, and `starter` writes a new design.
"""
