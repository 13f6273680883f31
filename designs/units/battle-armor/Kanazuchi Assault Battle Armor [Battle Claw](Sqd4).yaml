format: 1
kind: battle-armor
chassis: Kanazuchi Assault Battle Armor
model: '[Battle Claw](Sqd4)'
tech: inner sphere
level: standard
year: 3058
role: Juggernaut
mul_id: 1741

troopers: 4
class: assault
body: biped
ground_mp: 1
motion: leg
armor: 15
armor_type: standard
equipment:
  squad:
    - Medium Laser:RA
    - SRM 2 (OS):Body x2
    - Modular Equipment Adaptor:LA
    - Heavy Battle Claw:LA
    - Anti-Personnel Weapon Mount:Body
    - Auto-Rifle (Modern, Generic):Body:APM
    - Anti-Personnel Weapon Mount:Body
    - Auto-Rifle (Modern, Generic):Body:APM
