format: 1
kind: protomech
chassis: Hydra
tech: clan
level: standard
year: 3059
role: Brawler
mul_id: 1594

tons: 6
body: biped
walk: 4
armor: {head: 3, torso: 10, right_arm: 3, left_arm: 3, legs: 7, main_gun: 3}
equipment:
  body:
    - Streak SRM 3 Ammo (10)
  torso:
    - Micro Pulse Laser
  main_gun:
    - Streak SRM 3
