# The general scenario, with Clan honor. All but the 'Mechs are generic elements.
format: 1
name: Trial at Twin Bridges
description: A Clan Nova fights by its code for a river crossing, against a company that has none.
game: battleforce2
type: general
swap_sides: false
map: twin bridges
options:
  clan_honor: true

attacker:
  commands: wolf
  force:
    name: Wolf Nova
    organisation: clan
    formations:
      - name: Battle Star
        units:
          - {design: Mad Cat (Timber Wolf) Prime, count: 2}
          - {design: Black Hawk (Nova) Prime, count: 2}
          - Pouncer T
      - name: Elemental Star
        units: [{element: Elemental Point, count: 4}]
  units:
    - {unit: Elemental Star, aboard: Battle Star}

defender:
  commands: [Ambush, Ambush, Careful Aim, Careful Aim, Stand and Shoot, Charge!, Evasive Action, Jam Transmission, Luck of the Fox, "Hello, HQ?"]
  force:
    name: Bridge Guard
    formations:
      - name: Command Lance
        units: [Zeus ZEU-6S, Flashman FLS-7K, Dervish DV-6M, Hermes II HER-2S]
      - name: Battle Lance
        units: [Warhammer WHM-6R, Thunderbolt TDR-5S, Griffin GRF-1N, Hunchback HBK-4G]
      - name: Strike Lance
        units: [Wolverine WVR-6R, Phoenix Hawk PXH-1]

odds:
  win_rate: 0.5083
  games: 120
  seed: 538929
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [153, 96]
  checksum: 956277d3
