"""The keys and types of what the public functions return. At run time each result is a plain dict.

A figure is None where it could not be worked out; the result's `diagnostics` then say why.
"""

from typing import Literal, NotRequired, TypedDict


class Finding(TypedDict):
    """An error, warning or note. `code` is stable; the wording of `message` and `help` is not."""

    code: str
    severity: Literal["error", "warning", "note"]
    message: str
    file: str
    line: int | None
    column: int | None
    help: str


class WorkingStep(TypedDict):
    """One line of the working that `explain` adds."""

    section: str
    label: str
    how: str
    value: str


class _Row(TypedDict):
    source: str
    name: str | None
    diagnostics: list[Finding]


class Verdict(_Row):
    """The verdict on a design, roster, scenario or map. `validate` gives `pv` only for a roster."""

    kind: NotRequired[str]
    """`roster`, `scenario`, `map`, or a kind of unit, such as `mech`. An unreadable design has `design`."""
    valid: bool
    tons: int | float | None
    tech: str | None
    level: str | None
    spare_tons: float | None
    free_slots: int | None
    bv2: int | None
    bv1: int | None
    cost: int | None
    pv: int | None
    notes: list[str] | None


class _Converted(_Row):
    legal: bool | None
    working: NotRequired[list[WorkingStep]]


class _CardFigures(TypedDict):
    type: str | None
    size: int | None
    move: str | None
    tmm: int | None
    armor: int | None
    structure: int | None
    short: str | None
    medium: str | None
    long: str | None
    overheat: int | None
    specials: list[str] | None
    pv: int | None
    role: str | None
    ignored: list[str] | None
    notes: list[str] | None
    extreme: str | None
    threshold: int | None


class _Marks(TypedDict):
    """Saved damage. `state` is `damaged`, `destroyed` or empty."""

    state: NotRequired[str | None]
    armor_lost: NotRequired[int | None]
    structure_lost: NotRequired[int | None]
    criticals: NotRequired[list[str] | None]
    heat: NotRequired[int | None]


class Card(_Converted, _CardFigures, _Marks):
    """An Alpha Strike card. Only a force's cards have the keys about the formation, warrior and damage."""

    formation: NotRequired[str | None]
    formation_type: NotRequired[str | None]
    pilot: NotRequired[str | None]
    skill: NotRequired[int | None]
    skill_pv: NotRequired[int | None]
    motive_hits: NotRequired[list[str] | None]
    damaged_pv: NotRequired[int | None]


class _ElementFigures(TypedDict):
    kind: str | None
    mp: int | None
    jump: bool | None
    motive: str | None
    armor: int | None
    structure: int | None
    pointblank: int | None
    medium: int | None
    long: int | None
    overheat: int | None
    weight_class: str | None
    specials: list[str] | None
    points: float | None
    ignored: list[str] | None
    notes: list[str] | None


class Element(_Converted, _ElementFigures, _Marks):
    """A BattleForce 2 element. Only a force's elements have the keys about the unit, warrior and damage."""

    unit: NotRequired[str | None]
    unit_id: NotRequired[str | None]
    unit_class: NotRequired[str | None]
    unit_mp: NotRequired[int | None]
    unit_jump: NotRequired[bool | None]
    commands: NotRequired[str | None]
    superior: NotRequired[str | None]
    subordinates: NotRequired[list[str] | None]
    under_strength: NotRequired[bool | None]
    pilot: NotRequired[str | None]
    skill_modifier: NotRequired[int | None]
    skill_points: NotRequired[float | None]
    damaged_points: NotRequired[float | None]


class _CounterFigures(TypedDict):
    counter: str | None
    id: str | None
    unit_type: str | None
    mp: int | None
    attack: int | None
    defense: int | None
    toughness: int | None
    transport: int | None
    spaces: int | None
    ranged: bool | None
    tech: str | None
    quality: str | None
    points: int | None
    rated: str | None
    under_strength: bool | None
    members: list[str] | None
    notes: list[str] | None


class Counter(_Converted, _CounterFigures):
    """A Planetary Assault counter."""

    state: str | None
    strength: int | None
    starts_damaged: bool | None
    damaged_points: int | None


class CombatElement(_Converted):
    """A Combat Element of the Abstract Combat System."""

    command: str | None
    type: str | None
    size: int | None
    mp: int | None
    tmm: int | None
    armor: int | None
    short: int | None
    medium: int | None
    long: int | None
    artillery: int | None
    skill: int | None
    experience: str | None
    tactics: int | None
    morale: int | None
    pv: int | None
    tech: str | None
    loyalty: str | None
    under_strength: bool | None
    members: list[str] | None
    notes: list[str] | None
    state: str | None
    armor_lost: int | None
    damaged_pv: int | None


class _Heat(TypedDict):
    weapons: int
    movement: int
    dissipation: int
    balance: int


class _OtherMode(TypedDict):
    name: str
    cruise: int
    flank: int


class _Movement(TypedDict):
    walk: int
    run: int
    jump: int
    underwater: int
    boosted_walk: int
    boosted_run: int
    other_modes: list[_OtherMode]


class _Load(TypedDict):
    load: str
    damage: list[int]
    rack: int
    min_range: int
    ranges: list[int]
    shots: int | None


class _Weapon(_Load):
    name: str
    count: int
    location: str
    rear: bool
    turret: bool
    tons: float
    slots: int
    heat: int
    addon: str | None
    other_loads: list[_Load]


class _RangeBand(TypedDict):
    first_hex: int
    last_hex: int
    maximum: int
    average: float
    under_minimum: float
    rear: float
    one_shot: float
    heat: int
    net_heat_standing: int | None
    net_heat_moving: int | None


class _PodSpace(TypedDict):
    tons: float
    used_tons: float
    slots: dict[str, int]
    fixed_heat_sinks: int


class Readout(Verdict):
    """A design in full. One that cannot be read has only the keys of its verdict."""

    weights: NotRequired[dict[str, float]]
    armor: NotRequired[dict[str, int]]
    rear_armor: NotRequired[dict[str, int]]
    slots: NotRequired[dict[str, list[str | None]]]
    item_slots: NotRequired[dict[str, int]]
    structure: NotRequired[dict[str, int]]
    movement: NotRequired[_Movement]
    pod_space: NotRequired[_PodSpace | None]
    heat: NotRequired[_Heat]
    weapons: NotRequired[list[_Weapon]]
    by_range: NotRequired[list[_RangeBand]]
    by_range_notes: NotRequired[list[str]]
    technical_readout: NotRequired[str]
    alpha_strike: NotRequired[_CardFigures]
    battleforce2: NotRequired[_ElementFigures]
    planetary_assault: NotRequired[_CounterFigures]
    working: NotRequired[dict[str, list[WorkingStep]]]


class ForceUnit(_Converted):
    """One unit of a force, with its warrior and its value in each game."""

    formation: str
    pilot: str
    gunnery: int
    piloting: int
    skill: int
    tons: int | float | None
    role: str | None
    base_bv: int | None
    bv: int | None
    base_pv: int | None
    pv: int | None
    points: float | None
    cost: int | None
    state: str
    damaged_bv: int | None
    damaged_pv: int | None
    damaged_points: float | None


class _Side(TypedDict):
    name: str
    points: float


class _PlayedSide(_Side):
    bot: str
    left_out: list[str]


class _PlayedUnit(TypedDict):
    side: str
    tag: str
    name: str
    points: float
    damage: float
    damage_taken: float
    kills: float
    survival: float
    fates: dict[str, float]


class _Table(TypedDict):
    title: str
    note: str
    rows: list[dict[str, str | float | None]]


class PlayTest(TypedDict):
    """The result of many games. Rates are side A's, and a draw counts half."""

    game: str
    edition: str
    games: int
    seed: int
    wins: list[int]
    draws: int
    win_rate: float
    interval: list[float]
    mean_turns: float
    ignored: list[str]
    no_effect: list[str]
    scenario: str | None
    sides: list[_PlayedSide]
    role_wins: dict[str, int]
    turns: dict[str, int]
    endings: dict[str, int]
    units: list[_PlayedUnit]
    findings: dict[str, _Table]
    notes: list[str]
    interrupted: bool
    survivors: list[str]


class Comparison(TypedDict):
    """The same two forces in every game that suits them."""

    game: Literal["all"]
    results: list[PlayTest]
    passed_over: dict[str, str]
    verdicts: list[str]
    interrupted: bool


class _Rung(TypedDict):
    copies: int
    opponents: int
    games: int
    win_rate: float


class _MatchUp(TypedDict):
    opponent: str
    opponent_points: float
    rating: float | None
    interval: list[float] | None
    bracketed: bool
    rungs: list[_Rung]


class Rating(TypedDict):
    """What a design is worth in play (`rating`), beside its printed `points`.

    A match-up that is not `bracketed` has no `rating` or `interval`, and nor has a design with only those.
    """

    name: str
    game: str
    edition: str
    seed: int
    games: int
    points: float
    rating: float | None
    interval: list[float] | None
    verdict: str
    reason: str
    firepower: float | None
    toughness: float | None
    match_ups: list[_MatchUp]
    ignored: list[str]
    no_effect: list[str]
    notes: list[str]


class _Odds(TypedDict):
    win_rate: float
    interval: list[float]
    near_even: bool
    games: int
    seed: int
    bots: list[str]
    changes: list[str]


class Scenario(TypedDict):
    """A scenario that was rolled up or balanced.

    `text` is its YAML file's, and `file` is where that was saved. It has the attacker's `odds` only if
    it was balanced.
    """

    name: str
    game: str
    edition: str
    seed: int
    sides: list[_Side]
    terms: list[str]
    odds: _Odds | None
    text: str
    file: str | None
    diagnostics: list[Finding]


class Printout(TypedDict):
    """The files that were printed, and their pages in all."""

    files: list[str]
    pages: int
    diagnostics: list[Finding]


class Build(TypedDict):
    """All that `build` wrote. `not_played` gives the reason for each game that was not played."""

    name: str
    valid: bool
    index: str
    files: list[str]
    playtests: list[PlayTest]
    not_played: dict[str, str]
    diagnostics: list[Finding]
