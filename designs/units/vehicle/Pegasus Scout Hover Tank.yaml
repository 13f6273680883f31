format: 1
kind: vehicle
chassis: Pegasus Scout Hover Tank
year: 2791
role: Striker
mul_id: 2461

motive: hover
tons: 35
cruise: 8
engine: combustion

armor: {front: 26, sides: 19, rear: 19, turret: 21}
equipment:
  turret: [SRM 6 x2]
  front: [Medium Laser]
  body: [SRM 6 Ammo]
