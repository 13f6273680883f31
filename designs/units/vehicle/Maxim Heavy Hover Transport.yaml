format: 1
kind: vehicle
chassis: Maxim Heavy Hover Transport
year: 2689
role: Striker
mul_id: 2127

motive: hover
tons: 50
cruise: 8
engine: combustion

armor: {front: 20, sides: 20, rear: 12, turret: 16}
equipment:
  turret: [Machine Gun x3, SRM 6]
  front: [LRM 5 x2]
  sides: [SRM 2]
  rear: [LRM 5]
  body: [Machine Gun Ammo, SRM 6 Ammo, SRM 2 Ammo, LRM 5 Ammo]
troop_space: 3
