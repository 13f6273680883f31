"""Which special abilities an edition plays, and which it knows to do nothing in a game such as ours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class FireControl(NamedTuple):
    """What a type of unit adds to its weapon attacks: with AFC, with BFC, and with neither."""

    advanced: int
    basic: int
    none: int


@dataclass(frozen=True, eq=False)
class SpecialRules:
    """An edition's rules for the special abilities on a card.

    The rules see only the codes that are `played`. `no_effect` has the codes that need something which our
    games never have, each with that reason. `missiles` are the abilities that set off a target's AMS, and
    `fire_control` goes by a card's type.
    """

    played: frozenset[str]
    missiles: frozenset[str]
    no_effect: Mapping[str, str] = field(default_factory=dict)
    fire_control: Mapping[str, FireControl] = field(default_factory=dict)


def _codes(*groups: str) -> frozenset[str]:
    return frozenset(code for group in groups for code in group.split())


BOX_SPECIALS = SpecialRules(
    played=_codes("AMS CASE CASEII ENE HT JMPS JMPW MEL OVL REAR STL"),
    missiles=_codes("IF LRM"),
)

_NO_EFFECT = {
    "no darkness": "SRCH",
    "nothing is hidden": "PRB LPRB BH",
    "no Battlefield Intelligence": "MHQ RCN",
    "no homing rounds": "TAG LTAG",
    "no vacuum": "ATMO SOA",
    "no deep water": "SUBS SUBW",
    "no hull breaches": "BHJ",
    "no minefields": "MSW",
    "no fires": "FF",
    "no sand": "DUN",
    "no trailers": "HTC",
    "no implants": "DN",
    "no ejecting": "ES",
    "used between battles": "MFB",
}

COMMANDERS_SPECIALS = SpecialRules(
    played=BOX_SPECIALS.played
    | _codes(
        "IF TUR FLK LRM SRM AC SNARC CNARC INARC AFC BFC",
        "ARTT ARTS ARTAIS ARTAC ARTLT ARTBA ARTTC ARTSC ARTLTC ARTCM5",
        "C3M C3S C3BSM C3BSS C3I NOVA ECM AECM LECM WAT",
        "TSM I-TSM TSMX",
        "ARM BAR BRA CR FR IRA LMAS MAS RCA REL RFA SHLD",
        # These decide how a unit moves, rides and takes damage.
        "AM ARS CAR CT EE FC IT LG MEC OMNI ORO SEAL SLG UMU VLG XMEC",
    ),
    missiles=_codes("IF LRM SRM"),
    no_effect={code: reason for reason, codes in _NO_EFFECT.items() for code in codes.split()},
    fire_control={"IM": FireControl(0, 1, 1), "SV": FireControl(0, 1, 2)},
)
