format: 1
kind: fighter
chassis: Visigoth
model: Prime
tech: clan
level: standard
year: 2948
role: Fast Dogfighter
mul_id: 3440

type: aerospace
tons: 60
omni: true
safe_thrust: 7
engine: xl
fuel: 400
heat_sinks: 16
heat_sink_type: double
armor_type: ferro-aluminum
armor: {nose: 65, left_wing: 47, right_wing: 47, aft: 42}
equipment:
  nose:
    - LB 10-X AC:OMNI
    - ER Medium Laser:OMNI x3
  left_wing:
    - Small Pulse Laser:OMNI
    - Streak SRM 4:OMNI
  right_wing:
    - Small Pulse Laser:OMNI
    - Streak SRM 4:OMNI
  aft:
    - ER Medium Laser:OMNI x2
  fuselage:
    - LB 10-X Cluster Ammo:OMNI x3
    - Streak SRM 4 Ammo:OMNI x2
    - CASE
