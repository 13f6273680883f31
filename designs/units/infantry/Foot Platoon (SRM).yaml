format: 1
kind: infantry
chassis: Foot Platoon
model: (SRM)
tech: inner sphere
level: standard
year: 2370
role: Ambusher
mul_id: 1148

motion: foot
squads: 4
squad_size: 6
primary: Auto-Rifle (Modern, Generic)
secondary: SRM Launcher (Hvy, One-Shot)
secondary_per_squad: 2
kit: Generic Infantry Kit
