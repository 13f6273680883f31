format: 1
kind: battle-armor
chassis: IS Standard Battle Armor
model: '[Laser](Sqd4)'
tech: inner sphere
level: standard
year: 3052
role: Ambusher
mul_id: 1629

troopers: 4
class: medium
body: biped
ground_mp: 1
motion: jump
motion_mp: 3
armor: 9
armor_type: standard
equipment:
  squad:
    - Small Laser:RA
    - Battle Claw:LA
