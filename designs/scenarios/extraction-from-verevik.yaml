format: 1
name: Extraction from Verevik
description: >-
  A memory core is hidden at one of three guarded sites on Verevik. The recovery force must find it, and
  bring a DropShip to it.
game: planetary-assault
type: extraction
points: 200

planet:
  name: Verevik
  map:
    A: "  a"
    B: "  ~     a     a     a     a"
    C: "  ~.    ..    aa    a.    ~~"
    D: " ~..   ...   ...   ~~~   ~~~"
    E: " ~ww.  ~~.w  ww.~  ~m~~  ~~~~"
    F: "~~w~. ~~..w ww..~ ~~~m. mw~~~"
    G: "~~~~~ ~~~~~ ...~~ ~~mdm m~~~~"
    H: "~~.~~ ~~~~~ ~~.d~ ~mmmm ....~"
    I: "~~~~~ ~~.wd d.d~~ ~~mw. ...~~"
    J: "~~~~. ww.mm dd~~~ ~~wd. .~~~~"
    K: "~~~~. wmmdd .~.~~ ~dd.. ~~w~~"
    L: " ~~~.  .m.w  .~~~  ~ww~  ~~~~"
    M: " ~~~   .~.   ..~   ~ww   ~~~"
    N: "  ~~    .~    .~    ~w    ~~"
    O: "  ~     ~     ~     ~     ~"
    P: "  ~"

swap_sides: false

attacker:
  force:
    name: Recovery Force
    units:
      - {counter: Assault company (IU), count: 5, experience: elite}
      - {counter: Assault company (IU), count: 2, experience: veteran}
      - {counter: Battle armor company, experience: veteran}
      - {counter: Medium fighter squadron}
      - {counter: Heavy fighter squadron}
      - {counter: Medium DropShip group}
      - {counter: Large DropShip group}
      - {counter: Supply convoy, count: 2}

defender:
  force:
    name: Verevik Garrison
    units:
      - {counter: Fortress}
      - {counter: City, name: Belorgard}
      - {counter: City, name: Norithia}
      - {counter: City, name: Isodon}
      - {counter: Light company (IS), count: 5}
      - {counter: Medium company (IS), count: 2}
      - {counter: Medium company (IS), experience: green}
      - {counter: Assault company (IS)}
      - {counter: Heavy vehicle company}
      - {counter: Heavy vehicle company, experience: green}
      - {counter: Artillery company, count: 2}
      - {counter: VTOL company, experience: green}
      - {counter: Infantry battalion, count: 3, experience: green}
      - {counter: Infantry battalion}
      - {counter: Battle armor company, count: 2, experience: veteran}
      - {counter: Light fighter squadron}
      - {counter: Medium DropShip group}
  positions:
    - {unit: Belorgard, at: D3}
    - {unit: Norithia, at: J20}
    - {unit: Isodon, at: L5}

odds:
  win_rate: 0.525
  games: 120
  seed: 678406
  bots: [tactical, tactical]
  edition: book
  version: 0.1.0
  points: [197, 200]
  checksum: 4941b00d
