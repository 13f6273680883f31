"""Combat vehicles.

A reader, such as `blk`, gives a `design.VehicleDesign`. `check.check_vehicle` builds a `vehicle.Vehicle`
from it and runs the `rules`. The other modules value and convert the built vehicle.
"""
