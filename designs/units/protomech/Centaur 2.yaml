format: 1
kind: protomech
chassis: Centaur
model: '2'
tech: clan
level: standard
year: 3063
role: Scout
mul_id: 510

tons: 5
body: biped
walk: 6
armor: {head: 3, torso: 7, right_arm: 2, left_arm: 2, legs: 4, main_gun: 3}
equipment:
  body:
    - SRM 2 Ammo (10)
  torso:
    - SRM 2
  main_gun:
    - Heavy Small Laser
