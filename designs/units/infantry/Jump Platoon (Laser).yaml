format: 1
kind: infantry
chassis: Jump Platoon
model: (Laser)
tech: inner sphere
level: standard
year: 2405
role: Ambusher
mul_id: 1719

motion: jump
squads: 3
squad_size: 7
primary: Laser Rifle
kit: Generic Infantry Kit
equipment: [Anti-'Mech Gear]
