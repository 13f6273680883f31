format: 1
kind: fighter
chassis: Sparrowhawk
model: SPR-H5
tech: inner sphere
level: standard
year: 2520
role: Interceptor
mul_id: 2992

type: aerospace
tons: 30
safe_thrust: 10
engine: fusion
fuel: 400
heat_sinks: 10
heat_sink_type: single
armor: {nose: 38, left_wing: 24, right_wing: 24, aft: 34}
equipment:
  nose:
    - Medium Laser x2
  left_wing:
    - Small Laser
  right_wing:
    - Small Laser
