format: 1
kind: protomech
chassis: Centaur
tech: clan
level: standard
year: 3060
role: Missile Boat
mul_id: 509

tons: 5
body: biped
walk: 6
armor: {head: 3, torso: 7, right_arm: 2, left_arm: 2, legs: 4, main_gun: 2}
equipment:
  body:
    - SRM 2 Ammo (10)
    - LRM 3 Ammo (8)
  torso:
    - SRM 2
    - LRM 3
  main_gun:
    - ER Micro Laser
