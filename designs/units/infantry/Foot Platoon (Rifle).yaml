format: 1
kind: infantry
chassis: Foot Platoon
model: (Rifle)
tech: inner sphere
level: standard
year: 1900
role: Ambusher
mul_id: 1147

motion: foot
squads: 4
squad_size: 7
primary: Auto-Rifle (Modern, Generic)
kit: Generic Infantry Kit
