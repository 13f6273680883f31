format: 1
kind: protomech
chassis: Harpy
tech: clan
level: standard
year: 3057
role: Ambusher
mul_id: 1391

tons: 2
body: biped
walk: 3
armor: {head: 2, torso: 4, right_arm: 1, left_arm: 1, legs: 3}
equipment:
  body:
    - Machine Gun Ammo (20)
    - Jump Jet x3
  torso:
    - Machine Gun
