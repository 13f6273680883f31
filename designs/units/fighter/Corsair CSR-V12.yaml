format: 1
kind: fighter
chassis: Corsair
model: CSR-V12
tech: inner sphere
level: standard
year: 2779
role: Dogfighter
mul_id: 693

type: aerospace
tons: 50
safe_thrust: 6
engine: fusion
fuel: 400
heat_sinks: 16
heat_sink_type: single
armor: {nose: 73, left_wing: 50, right_wing: 50, aft: 43}
equipment:
  nose:
    - Large Laser x2
    - Small Laser x2
  left_wing:
    - Medium Laser
  right_wing:
    - Medium Laser
  aft:
    - Small Laser x2
