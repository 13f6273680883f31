format: 1
name: Raid on Osimont
description: >-
  Three Clan Trinaries try for a pirate point. They must level one of Osimont's three bases, and be gone
  before a far larger garrison gathers.
game: planetary-assault
type: raid
points: 200

planet:
  name: Osimont
  map:
    A: "  ~"
    B: "  ~     ~     ~     ~     ~"
    C: "  ~~    ~~    ~~    ~~    ~~"
    D: " ~~~   .~~   ~~~   ~~~   ~~~"
    E: " wwmm  ~~~~  ~~~~  ~~~~  ~~~."
    F: "~wmmw w~~~~ ~.~~~ ~.~~~ ww~~~"
    G: "ww.w. ~~~~~ ~~.m. ~~~~. ww~~~"
    H: ".w.ww ~~~~d d.mm. ~.... .~~~~"
    I: "ww.w~ ~~~dd .mmd~ ~.... .w~m~"
    J: "ww.~~ ~~dd. ddm.~ ~.... ww~~w"
    K: "...~~ ~~.wd ddmmm ~..~. w~~~."
    L: " .~~~  ~www  ww.m  ~...  ~~~."
    M: " .~~   ~~~   ..~   ~~~   ~~."
    N: "  .~    ~a    a~    ~.    ~a"
    O: "  ~     ~     a     ~     ~"
    P: "  ~"
  lakes: [J2, J10]
  straits:
    - {hex: K20, shores: [[J20, J21, K21], [L16]]}
    - {hex: L16, shores: [[K20], [L15]]}

attacker:
  force:
    name: Clan Raiders
    units:
      - {counter: Assault Trinary (C2), count: 2, experience: elite}
      - {counter: Assault Trinary (C2), experience: veteran}
      - {counter: Medium Clan fighter Star}
      - {counter: Heavy Clan fighter Star}
      - {counter: Heavy Clan fighter Star, experience: green}
      - {counter: Medium DropShip group}
      - {counter: Large DropShip group}
      - {counter: Supply convoy, count: 2}

defender:
  force:
    name: Osimont Garrison
    units:
      - {counter: Base, count: 3}
      - {counter: Light company (IS), count: 2}
      - {counter: Medium company (IS), experience: veteran}
      - {counter: Medium company (IS)}
      - {counter: Assault company (IS), count: 3}
      - {counter: Light vehicle company}
      - {counter: Light vehicle company, experience: green}
      - {counter: Medium vehicle company, experience: veteran}
      - {counter: Medium vehicle company}
      - {counter: Heavy vehicle company}
      - {counter: Artillery company, experience: veteran}
      - {counter: Artillery company}
      - {counter: VTOL company, count: 2}
      - {counter: Infantry battalion, count: 2, experience: veteran}
      - {counter: Battle armor company}
      - {counter: Light fighter squadron, experience: veteran}
      - {counter: Light fighter squadron}
      - {counter: Heavy fighter squadron}
      - {counter: Space station}
  positions:
    - {unit: Base, at: I2}
    - {unit: Base, at: I19}
    - {unit: Base, at: H12}

odds:
  win_rate: 0.475
  games: 120
  seed: 161876
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [198, 218]
  checksum: 503d715b
