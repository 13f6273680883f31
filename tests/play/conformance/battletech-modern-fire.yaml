# Total Warfare's fire: a ridge to spot over, arms that flip, flamers, and bare armor beside deep water.
format: 1
name: Over the ridge
game: battletech
edition: modern
map:
  size: [5, 9]
  terrain:
    level 3: 0104-0304
    level 1: 0407
    water 1: 0507 0508
    water 2: 0509
options: {turn_limit: 4}

attacker:
  positions: [{hex: 0209, facing: N}, {hex: 0402, facing: N}]
  force: [Archer ARC-2R, Rifleman RFL-3N]

defender:
  positions: [{hex: 0201, facing: S}, {hex: 0508, facing: N}]
  force:
    units:
      - Stinger STG-3R
      - design: Warhammer WHM-6R
        damage: {armor_left: {LT: 0, RL: 0}}
