"""The special-case rules for aerospace units, artillery and drops.

These build on ordinary movement and combat. The other special-case rules, in `special`, lie beneath both.
"""
