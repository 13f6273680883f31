format: 1
kind: vehicle
chassis: Epona Pursuit Tank
year: 2884
role: Striker

tech: clan
motive: hover
tons: 50
cruise: 9
turret_tons: 1

armor_type: ferro-fibrous
armor: {front: 21, sides: 20, rear: 18, turret: 17}

configurations:
  Prime:
    mul_id: 996
    equipment:
      turret: [Medium Pulse Laser x4, Streak SRM 4]
      body: [Streak SRM 4 Ammo, CASE]
  A:
    mul_id: 991
    role: Missile Boat
    equipment:
      turret: [LRM 20 x2]
      front: [ER Medium Laser x2, TAG]
      body: [LRM 20 Ammo x4, CASE]
  B:
    mul_id: 992
    equipment:
      turret: [Ultra AC/10]
      front: [Streak SRM 4 x2]
      body: [Ultra AC/10 Ammo x2, Streak SRM 4 Ammo, CASE]
  C:
    mul_id: 993
    equipment:
      turret: [ER PPC, Streak SRM 6]
      front: [TAG]
      body: [Streak SRM 6 Ammo, ECM Suite, CASE]
