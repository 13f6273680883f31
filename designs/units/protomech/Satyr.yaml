format: 1
kind: protomech
chassis: Satyr
tech: clan
level: standard
year: 3060
role: Striker
mul_id: 2801

tons: 4
body: biped
walk: 7
armor: {head: 2, torso: 5, right_arm: 1, left_arm: 1, legs: 3}
equipment:
  torso:
    - ER Small Laser
    - Light Active Probe
