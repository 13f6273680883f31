"""The special-case rules on which movement and combat call. Most are a switch in `Options`.

Aerospace units, artillery and drops are in `air_and_artillery`.
"""
