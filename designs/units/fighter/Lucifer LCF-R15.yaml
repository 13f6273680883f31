format: 1
kind: fighter
chassis: Lucifer
model: LCF-R15
tech: inner sphere
level: standard
year: 2526
role: Attack Fighter
mul_id: 1954

type: aerospace
tons: 65
safe_thrust: 5
engine: fusion
fuel: 400
heat_sinks: 20
heat_sink_type: single
armor: {nose: 63, left_wing: 38, right_wing: 38, aft: 37}
equipment:
  nose:
    - LRM 20
    - Large Laser x2
  left_wing:
    - Small Laser x2
  right_wing:
    - Small Laser x2
  aft:
    - Medium Laser
  fuselage:
    - LRM 20 Ammo x5
