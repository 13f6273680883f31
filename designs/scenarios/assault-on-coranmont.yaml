format: 1
name: Assault on Coranmont
description: >-
  A picked force comes to take the three cities of Coranmont, which lie oceans apart. The militia is dug in,
  but cannot be strong everywhere.
game: planetary-assault
type: assault
points: 200

planet:
  name: Coranmont
  map:
    A: "  ~"
    B: "  a     ~     ~     ~     ~"
    C: "  ~~    ~~    ~~    ~.    ~~"
    D: " .w~   m~~   .~w   w..   ~~~"
    E: " ~.wm  mm.~  ~~~~  .w..  .~~~"
    F: "w~ww. mm~~~ ~.m.. ~w~.~ ~~~~w"
    G: "ww..m ~~~~~ mm... ~~~~w w~~~w"
    H: "mmd.. ~~~~~ m...~ ~~~~. w~~~w"
    I: "dm.~. ~~~~~ ...~~ ~~~.d ddw~m"
    J: ".~~~~ ~~~.. ddd~~ .~.wd dw~md"
    K: "~~~~~ ~~... ..d~~ ddd.w w.~dw"
    L: " ~~~~  ~~~~  ~~~.  ...w  w~ww"
    M: " ~~~   ~~~   ~~~   ~.~   w~."
    N: "  ~~    ~~    ~a    ~~    ~~"
    O: "  ~     ~     ~     a     ~"
    P: "  ~"
  lakes: [G14, H1]
  canals: [E16, F15, H5]
  straits:
    - {hex: D10, shores: [[D9], [E13, E14, D11]]}
    - {hex: E13, shores: [[F15], [F17, E14, D10]]}
    - {hex: L13, shores: [[K16, K17, L14], [L12]]}

attacker:
  force:
    name: Ninth Assault Guards
    units:
      - {counter: Heavy company (IU), experience: elite}
      - {counter: Assault company (IU), count: 6, experience: elite}
      - {counter: Battle armor company, count: 2, experience: veteran}
      - {counter: Heavy fighter squadron, experience: veteran}
      - {counter: Medium DropShip group}
      - {counter: Large DropShip group}
      - {counter: Supply convoy, count: 2}

defender:
  force:
    name: Coranmont Militia
    units:
      - {counter: City, name: Talergard}
      - {counter: City, name: Isovik}
      - {counter: City, name: Noranmont}
      - {counter: Light company (IS)}
      - {counter: Medium company (IS)}
      - {counter: Heavy company (IS)}
      - {counter: Assault company (IS)}
      - {counter: Light vehicle company}
      - {counter: Medium vehicle company}
      - {counter: Heavy vehicle company}
      - {counter: Artillery company}
      - {counter: Infantry battalion}
      - {counter: Medium DropShip group}
      - {counter: Space station}
  positions:
    - {unit: Talergard, at: I11}
    - {unit: Isovik, at: G3}
    - {unit: Noranmont, at: K20}

odds:
  win_rate: 0.5
  games: 120
  seed: 973855
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [199, 108]
  checksum: e1207c3a
