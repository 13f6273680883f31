# The Commander's Edition's special abilities, around walls that call for spotters.
format: 1
name: Special abilities
game: alpha-strike
edition: modern
table: {width: 24, depth: 24}
terrain:
  - {kind: building, at: [7, 12], size: [8, 2], height: 4, type: hardened}
  - {kind: woods, at: [19, 12], diameter: 5}
deployment: {zone: 6}
options: {turn_limit: 3}

attacker:
  force:
    units:
      - name: Master
        card: {size: 3, move: 8, armor: 4, structure: 3, damage: 2/2/2, specials: "C3M, IF2, LRM1/1/1, RFA, SNARC", pv: 30}
      - name: Slave
        card: {size: 2, move: 10, armor: 3, structure: 2, damage: 2/2/0, specials: "C3S, TSM, MEL, CR, SRM1/1, SRCH", pv: 25}
      - name: Gun carrier
        card: {type: CV, size: 3, move: 6t, armor: 3, structure: 2, damage: 2/2/0, specials: "ARTLT-1, FLK1/1/-, TUR(1/1/-,AMS)", pv: 30}

defender:
  force:
    units:
      - name: Jammer
        count: 2
        card: {size: 2, move: 10j, armor: 3, structure: 3, damage: 2/2/1, specials: "C3I, LECM, IF1, RCA, ARM, MAS, ARTTC-1", pv: 30}
      - name: Gunship
        card: {type: CV, size: 1, move: 16v, armor: 2, structure: 2, damage: 1/1/0, specials: "ENE, BAR", pv: 15}
