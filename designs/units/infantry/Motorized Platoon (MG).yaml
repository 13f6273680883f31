format: 1
kind: infantry
chassis: Motorized Platoon
model: (MG)
tech: inner sphere
level: standard
year: 1950
role: Ambusher
mul_id: 2238

motion: motorized
squads: 4
squad_size: 7
primary: Auto-Rifle (Modern, Generic)
secondary: Machine Gun (Portable)
secondary_per_squad: 2
kit: Generic Infantry Kit
equipment: [Anti-'Mech Gear]
