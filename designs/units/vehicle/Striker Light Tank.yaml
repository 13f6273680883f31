format: 1
kind: vehicle
chassis: Striker Light Tank
year: 3006
role: Missile Boat
mul_id: 3105

motive: wheeled
tons: 35
cruise: 5
engine: combustion

armor: {front: 24, sides: 20, rear: 18, turret: 22}
equipment:
  turret: [LRM 10, SRM 6]
  body: [SRM 6 Ammo x2, LRM 10 Ammo]
