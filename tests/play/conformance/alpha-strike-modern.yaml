# The Commander's Edition with every type of unit and way of moving, in close quarters.
# secrets: both
format: 1
name: Combined arms
game: alpha-strike
edition: modern
objective: random
table: {width: 48, depth: 48}
layout: standard
terrain:
  - {kind: building, at: [24, 24], size: [4, 3], height: 1, type: light}
  - {kind: hill, at: [12, 24], diameter: 8, height: 2}
  - {kind: water, at: [34, 24], size: [8, 8]}
  - {kind: road, at: [34, 24], size: [2, 40]}
  - {kind: woods, at: [18, 20], diameter: 5}
deployment: {zone: 22}
options:
  forced_withdrawal: true
  support_points: 5
  turn_limit: 4

attacker:
  force:
    units:
      - name: Omni
        card: {size: 2, move: 10j, armor: 2, structure: 3, damage: 3/2/0, specials: "OMNI, STL, ECM, C3M, HT1/1/1", pv: 30}
      - name: Carrier
        card: {type: CV, size: 2, move: 16h, armor: 3, structure: 3, damage: 2/2/1, specials: "IT4, CT3.5, TUR(1/1/1), C3S", pv: 25}
      - name: Helicopter
        card: {type: CV, size: 1, move: 18v, armor: 2, structure: 3, damage: 1/1/1, specials: "IT4, IF1", pv: 20}
      - name: Suits
        count: 2
        card: {type: BA, size: 1, move: 6j, armor: 1, structure: 2, damage: 2/1/0, specials: "AM, CAR4, MEC, STL", pv: 15}
      - name: Rifles
        card: {type: CI, size: 1, move: 2f, armor: 2, structure: 1, damage: 1/0*/0, specials: "AM, CAR3", pv: 7}
      - name: Howitzer
        card: {type: SV, size: 3, move: 6w, armor: 2, structure: 3, damage: 1/0/0, specials: "ARTS-1, BAR, EE, LG", pv: 20}
  positions:
    - {unit: Carrier, at: [28, 20]}
    - {unit: Rifles, at: [29.25, 20]}

defender:
  force:
    units:
      - name: Tank
        card: {type: CV, size: 3, move: 8t, armor: 4, structure: 3, damage: 3/3/2, specials: "ARS, FLK1/1/1, IF1, LRM1/1/1, SNARC", pv: 30}
      - name: Skimmer
        card: {type: CV, size: 2, move: 14g, armor: 2, structure: 3, damage: 2/2/0, specials: "IT5", pv: 20}
      - name: Loader
        card: {type: IM, size: 2, move: 6, armor: 1, structure: 5, damage: 1/1/0, specials: "EE, MEL", pv: 12}
      - name: Proto
        card: {type: PM, size: 1, move: 10/8j, armor: 1, structure: 3, damage: 1/1/0, pv: 12}
      - name: Clingers
        card: {type: BA, size: 1, move: 4f, armor: 1, structure: 2, damage: 1/0/0, specials: "AM, CAR5, XMEC, UMU", pv: 12}
      - name: Jeeps
        card: {type: CI, size: 1, move: 8w, armor: 1, structure: 1, damage: 1/1/0, specials: "CAR20", pv: 8}
      - name: Fighter
        card: {type: AF, size: 1, move: 10a, armor: 2, structure: 2, damage: 1/1/0, pv: 20}
