format: 1
kind: battle-armor
chassis: Infiltrator Mk. II Battle Armor
model: "'Puma'(Sqd4)"
tech: inner sphere
level: standard
year: 3060
role: Ambusher
mul_id: 1618

troopers: 4
class: medium
body: biped
ground_mp: 1
motion: jump
motion_mp: 3
armor: 6
armor_type: stealth
equipment:
  squad:
    - Magshot Gauss Rifle:RA
    - Single-Hex ECM:Body
    - Parafoil:Body
    - Anti-Personnel Weapon Mount:LA
    - Auto-Rifle (Modern, Generic):LA:APM
    - Basic Manipulator:LA
    - Basic Manipulator:RA
    - IS BA Stealth:Body x2
    - IS BA Stealth:LA x2
