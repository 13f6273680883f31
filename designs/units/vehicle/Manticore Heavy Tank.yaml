format: 1
kind: vehicle
chassis: Manticore Heavy Tank
year: 2575
role: Brawler
mul_id: 2021

motive: tracked
tons: 60
cruise: 4

armor: {front: 42, sides: 33, rear: 26, turret: 42}
equipment:
  turret: [LRM 10, SRM 6, PPC]
  front: [Medium Laser]
  body: [LRM 10 Ammo, SRM 6 Ammo]
