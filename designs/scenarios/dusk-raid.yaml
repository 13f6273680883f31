# An Extraction, with a drop, fighters and hidden units. All but the 'Mechs are generic elements.
format: 1
name: Dusk Raid
description: Raiders drop behind a crossroads town to carry off a memory core before the militia wakes.
game: battleforce2
type: extraction
swap_sides: false
map: highway nine
environment: {light: dusk}
options:
  concealed_units: true
  fire: true

attacker:
  edge: south
  commands: davion
  force:
    name: Raiders
    formations:
      - name: Command Lance
        units: [Marauder MAD-3R, Warhammer WHM-6R, Archer ARC-2R, Rifleman RFL-3N]
      - name: Drop Lance
        units: [Griffin GRF-1N, Wolverine WVR-6R, Phoenix Hawk PXH-1]
      - name: Air Lance
        units: [{element: Medium Fighter}]
  units:
    - {unit: Drop Lance, drop: 2}
    - {unit: Air Lance, bombs: [high explosive, inferno]}

defender:
  commands: liao
  hidden: 2
  force:
    name: Highway Militia
    formations:
      - name: Command Lance
        units: [Thunderbolt TDR-5S, Crusader CRD-3R, Hunchback HBK-4G, Shadow Hawk SHD-2H]
      - name: Patrol Lance
        units: [Phoenix Hawk PXH-1, Phoenix Hawk PXH-1, Griffin GRF-1N, Wolverine WVR-6R]
      - name: Hover Lance
        units: [{element: Medium Hovertank, count: 4}]
      - name: Flight
        units: [{element: Attack VTOL, count: 4}]

odds:
  win_rate: 0.475
  games: 120
  seed: 731286
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [78, 113]
  checksum: 6573841c
