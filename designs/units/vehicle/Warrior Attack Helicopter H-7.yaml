format: 1
kind: vehicle
chassis: Warrior Attack Helicopter
model: H-7
year: 2957
role: Scout
mul_id: 3513

motive: VTOL
tons: 21
cruise: 9
engine: combustion

armor: {front: 6, sides: 5, rear: 6, rotor: 2}
equipment:
  front: [SRM 4, AC/2]
  body: [SRM 4 Ammo, AC/2 Ammo]
