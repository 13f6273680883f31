format: 1
kind: infantry
chassis: Clan Foot Point
model: (Laser)
tech: clan
level: standard
year: 2815
role: Ambusher
mul_id: 603

motion: foot
squads: 5
squad_size: 5
primary: Laser Rifle
kit: Clan Armor Kit (All)
