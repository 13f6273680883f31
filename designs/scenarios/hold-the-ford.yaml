format: 1
name: Hold the Ford
description: A fast lance comes out of dry forest at a heavier one, which waits behind the river.
game: battletech
swap_sides: false

map:
  - [millers ford]
  - [blackwood]
options:
  clearing_woods: true
  fire: true
  clubs: true

attacker:
  edge: south
  depth: 12
  force:
    name: Raiders
    units:
      - {design: Wolverine WVR-6R, gunnery: 3, piloting: 4}
      - Griffin GRF-1N
      - Shadow Hawk SHD-2H
      - Phoenix Hawk PXH-1

defender:
  force:
    name: Garrison
    units:
      - Thunderbolt TDR-5S
      - Archer ARC-2R
      - Rifleman RFL-3N
      - Stinger STG-3R
  positions: [0805, 0503, 1104, 1306]

odds:
  win_rate: 0.525
  games: 120
  seed: 172288
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [4830, 4210]
  checksum: fd118c39
