# Total Warfare in close quarters, with pavement, rubble, water and steps, and 'Mechs that start out damaged.
format: 1
name: Everything today
game: battletech
edition: modern
map:
  size: [6, 7]
  terrain:
    level 4: 0101
    level 2: 0201
    level 1: 0402 0403
    water 1: 0504 0505
    water 2: 0605
    light woods: 0203
    heavy woods: 0304
    rubble: 0105 0303
    pavement: 0106-0407 0302 0305
options:
  clearing_woods: true
  fire: true
  clubs: true
  variable_skills: true
  forced_withdrawal: true
  turn_limit: 5

attacker:
  depth: 2
  force:
    units:
      - Blackjack BJ-5
      - design: Griffin GRF-1N
        damage: {destroyed: [LL]}
      - design: Hunchback HBK-4G
        damage: {armor_left: {RT: 0, LA: 0, LL: 0}, slots_hit: {CT: [1]}}

defender:
  positions: [{hex: 0302, facing: S}]
  force:
    units:
      - Archer ARC-7C
      - Scorpion SCP-1N
      - design: Wasp WSP-1A
        damage: {slots_hit: {CT: [1, 2]}}
