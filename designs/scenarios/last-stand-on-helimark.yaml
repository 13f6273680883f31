format: 1
name: Last Stand on Helimark
description: >-
  The garrison of Helimark has lost its DropShips and is outnumbered two to one. Directed from a hidden
  bunker, it must hold its cities until relief lands.
game: planetary-assault
type: last stand
points: 200

planet:
  name: Helimark
  map:
    A: "  ~"
    B: "  ~     ~     a     ~     ~"
    C: "  ~a    ~~    ~~    ~~    ~~"
    D: " ...   .~~   ~m~   ~~~   ..."
    E: " .mm.  ~.~w  mm~~  ~~~~  mmm."
    F: ".dmm~ .~~mm ~w~~~ ~~~~~ ~mm.."
    G: ".md~~ ~..ww .w.~~ ~~w~~ ~~~~~"
    H: "..d.~ ....w ww~.. www~~ ~~~~."
    I: "~.~~~ ...ww w~.wd dw..~ ~~~~~"
    J: ".~~~d dd.m. ~~.dd ...~. ~~~~~"
    K: "~~ddw w.m.~ ~.~ww ...~~ ~~~~~"
    L: " ~~~~  mm~~  ~~.w  .w~~  ~~~~"
    M: " ~~~   ~~~   ~~.   w.~   ~~~"
    N: "  ~~    ~~    ~~    .a    ~~"
    O: "  ~     ~     ~     ~     ~"
    P: "  ~"
  lakes: [I10, J17]
  straits:
    - {hex: F12, shores: [[E9, E10], [G12, G11]]}
    - {hex: H3, shores: [[H4], [I2, H2, G3]]}
    - {hex: I2, shores: [[H2, H3], [J1]]}

swap_sides: false

attacker:
  force:
    name: Invaders
    units:
      - {counter: Medium company (IU), count: 2, experience: veteran}
      - {counter: Heavy company (IU), experience: veteran}
      - {counter: Assault company (IU), count: 4, experience: elite}
      - {counter: Assault company (IU), count: 2, experience: veteran}
      - {counter: Infantry battalion, count: 2}
      - {counter: Small DropShip group}
      - {counter: Medium DropShip group}
      - {counter: Large DropShip group}
      - {counter: Supply convoy, count: 2}

defender:
  force:
    name: Helimark Garrison
    units:
      - {counter: City, name: Noranmark}
      - {counter: City, name: Draobury}
      - {counter: Light company (IU)}
      - {counter: Medium company (IU), experience: veteran}
      - {counter: Heavy company (IU)}
      - {counter: Assault company (IU), experience: veteran}
      - {counter: Assault company (IU)}
      - {counter: Light vehicle company}
      - {counter: VTOL company, experience: green}
      - {counter: Infantry battalion, experience: veteran}
      - {counter: Infantry battalion}
    formations:
      - name: Relief
        units:
          - {counter: Heavy company (IS), experience: elite}
          - {counter: Assault company (IS), count: 2, experience: veteran}
          - {counter: Heavy fighter squadron}
          - {counter: Large DropShip group}
  positions:
    - {unit: Noranmark, at: H10}
    - {unit: Draobury, at: I17}

odds:
  win_rate: 0.5417
  games: 120
  seed: 101210
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [200, 178]
  checksum: ff4ba409
