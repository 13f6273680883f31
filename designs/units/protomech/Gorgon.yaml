format: 1
kind: protomech
chassis: Gorgon
tech: clan
level: standard
year: 3059
role: Missile Boat
mul_id: 1239

tons: 8
body: biped
walk: 4
armor: {head: 4, torso: 12, right_arm: 4, left_arm: 4, legs: 7, main_gun: 3}
equipment:
  body:
    - LRM 10 Ammo (12)
  torso:
    - ER Micro Laser
  main_gun:
    - LRM 10
