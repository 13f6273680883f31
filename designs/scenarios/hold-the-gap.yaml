# Hold the Line, with artillery and mines. All but the 'Mechs are generic elements.
format: 1
name: Hold the Gap
description: A Veteran garrison must bloody twice its number before they force the only pass.
game: battleforce2
type: hold the line
swap_sides: false
map: kessel gap
options:
  artillery: true
  clearing_woods: true
  morale: true

attacker:
  edge: south
  commands: kurita
  force:
    name: Relief Column
    formations:
      - name: Command Lance
        units: [BattleMaster BLR-1G, Warhammer WHM-6R, Thunderbolt TDR-5S, Crusader CRD-3R]
      - name: Line Lance
        experience: green
        units: [Griffin GRF-1N, Shadow Hawk SHD-2H, Wolverine WVR-6R, Hunchback HBK-4G]
      - name: Scout Lance
        units: [Locust LCT-1V, Locust LCT-1V, Wasp WSP-1A, Stinger STG-3R]
      - name: Tank Lance
        units: [{element: Medium Tank, count: 4}]
      - name: Hover Lance
        units: [{element: Light Hovertank, count: 4}]
      - name: Engineers
        units: [{element: Engineering Vehicle, count: 2}, {element: Light Tank, count: 2}]
      - name: Carriers
        units: [{element: Wheeled APC, count: 4}]
      - name: Rifle Company
        units: [{element: Missile Platoon, count: 3}]
  units:
    - {unit: Rifle Company, aboard: Carriers}

defender:
  commands: steiner
  minefields: 4
  force:
    name: Kessel Garrison
    experience: veteran
    formations:
      - name: Command Lance
        units: [Atlas AS7-D, Zeus ZEU-6S, Marauder MAD-3R, Archer ARC-2R]
      - name: Tank Lance
        units: [{element: Heavy Tank, count: 4}]
      - name: Battery
        units: [{element: Sniper Carrier, count: 4}]
      - name: Militia
        units: [{element: Missile Platoon, count: 3}]
  units:
    - {unit: Battery, box: 1}

odds:
  win_rate: 0.5417
  games: 120
  seed: 557993
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [140, 125]
  checksum: de3e9a24
