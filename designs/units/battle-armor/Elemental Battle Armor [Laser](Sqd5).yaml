format: 1
kind: battle-armor
chassis: Elemental Battle Armor
model: '[Laser](Sqd5)'
tech: clan
level: standard
year: 2868
role: Ambusher
mul_id: 8497

troopers: 5
class: medium
body: biped
ground_mp: 1
motion: jump
motion_mp: 3
armor: 10
armor_type: standard
equipment:
  squad:
    - Small Laser:RA
    - SRM 2:Body
    - SRM 2 Ammo:Body:Shots2#
    - Anti-Personnel Weapon Mount:LA
    - Auto-Rifle (Modern, Generic):APM:LA
    - Battle Claw:LA
