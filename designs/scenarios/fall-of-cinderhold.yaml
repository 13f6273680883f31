format: 1
name: Fall of Cinderhold
description: >-
  Five regiments and a WarShip jump in to take Cinderhold's capital and its 'Mech works. A smaller garrison
  has walls, two wings of fighters, and three weeks' warning.
game: acs
swap_sides: false
objective: take the facilities

world:
  fortifications:
    - {hex: 1, type: standard, level: 4, weapons: 3}
  facilities:
    - {hex: 1, type: minor capital, inside: true}
    - {hex: 12, type: major industry}
  air_bases: [1, 12]

attacker:
  doctrine: superior
  mercenaries: [Tinker's Irregulars]
  formations:
    - {name: Hammerfall Jumpers, orders: drop}
    - {name: Main Body, elements: [Forge Regiment, Tinker's Irregulars], orders: transport}
  force:
    name: Task Force Crucible
    formations:
      - name: Forge Regiment
        formations:
          - name: Assault Battalion
            units:
              - {design: Atlas AS7-D, count: 4}
              - {design: BattleMaster BLR-1G, count: 12}
              - {design: Marauder MAD-3R, count: 12}
              - {design: Archer ARC-2R, count: 8}
          - name: Line Battalion
            units:
              - {design: Warhammer WHM-6R, count: 12}
              - {design: Thunderbolt TDR-5S, count: 12}
              - {design: Crusader CRD-3R, count: 12}
          - name: Cavalry Battalion
            units:
              - {design: Griffin GRF-1N, count: 12}
              - {design: Wolverine WVR-6R, count: 12}
              - {design: Phoenix Hawk PXH-1, count: 12}
      - name: Hammerfall Jumpers
        experience: veteran
        loyalty: fanatical
        units:
          - {name: 1st Battalion, combat_element: Medium 'Mech battalion}
          - {name: 2nd Battalion, combat_element: Medium 'Mech battalion}
          - {name: 3rd Battalion, combat_element: Light 'Mech battalion}
      - name: Tinker's Irregulars
        loyalty: questionable
        units:
          - {name: 1st Battalion, combat_element: Heavy 'Mech battalion}
          - {name: 2nd Battalion, combat_element: Medium 'Mech battalion}
      - name: 9th Armored
        units:
          - {name: 1st Battalion, combat_element: Armor battalion}
          - {name: 2nd Battalion, combat_element: Armor battalion}
      - name: Siege Train
        units:
          - {name: Guns, combat_element: Artillery battalion}
      - name: Fleet
        units:
          - {name: Quench, combat_element: WarShip}
          - {name: Escort Wing, combat_element: Aerospace wing}
          - {name: Transport Squadron, combat_element: DropShip squadron, count: 3}
          - {name: JumpShips, combat_element: JumpShip group}

defender:
  satellites: true
  formations:
    - {name: Bellows Regiment, at: 1}
    - {name: Works Militia, at: 12, hidden: true}
  force:
    name: Cinderhold Garrison
    formations:
      - name: Bellows Regiment
        experience: veteran
        formations:
          - name: Fire Battalion
            units:
              - {design: Archer ARC-2R, count: 12}
              - {design: Rifleman RFL-3N, count: 12}
              - {design: Zeus ZEU-6S, count: 12}
          - name: Guard Battalion
            units:
              - {design: Flashman FLS-7K, count: 12}
              - {design: Warhammer WHM-6R, count: 12}
              - {design: Hunchback HBK-4G, count: 12}
          - name: Strike Battalion
            units:
              - {design: Dervish DV-6M, count: 12}
              - {design: Shadow Hawk SHD-2H, count: 12}
              - {design: Hermes II HER-2S, count: 12}
      - name: Cinderhold Guards
        experience: veteran
        loyalty: fanatical
        units:
          - {name: 1st Battalion, combat_element: Assault 'Mech battalion}
          - {name: 2nd Battalion, combat_element: Heavy 'Mech battalion}
          - {name: 3rd Battalion, combat_element: Heavy 'Mech battalion}
      - name: Cinderhold Lancers
        units:
          - {name: 1st Battalion, combat_element: Assault 'Mech battalion}
          - {name: 2nd Battalion, combat_element: Heavy 'Mech battalion}
          - {name: 3rd Battalion, combat_element: Medium 'Mech battalion}
      - name: Works Militia
        experience: green
        units:
          - {name: Tanks, combat_element: Armor battalion}
          - {name: Sappers, combat_element: Engineer battalion}
          - {name: Foot, combat_element: Foot infantry battalion}
      - name: Air Defense Group
        units:
          - {name: 1st Wing, combat_element: Aerospace wing}
          - {name: 2nd Wing, combat_element: Aerospace wing}

odds:
  win_rate: 0.4917
  games: 120
  seed: 678406
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [2258, 1717]
  checksum: e1e4ac87
