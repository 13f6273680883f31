"""The Alpha Strike card of each type of unit: its track, its figures and its silhouette."""

import pytest

from mechforge.sheets.cards.data import modifiers
from mechforge.sheets.glossary import codes_of
from mechforge.units.card import Card, Damage
from tests.sheets.laying_out import force, laid_out, roster_file
from tests.sheets.layout_check import page_faults, pips, rows, words

GUNS = {"fire ctrl": 4, "weapons": 4}
VEHICLE = GUNS | {"engine": 2, "stunned": 1, "motive 9\N{EN DASH}10": 2, "motive 11": 2, "motive 12+": 1}
LOOKS = [
    *(("CV", f'8"{mode}') for mode in "twhvgns"),
    ("BA", '6"j'),
    ("CI", '2"f'),
    ("PM", '10"'),
    ("AF", "6a"),
    ("CF", "6a"),
    ("BM", '8"'),
]


@pytest.fixture
def printed(tmp_path):
    def pages(type, move, name="Test", options=None, **more):
        card = {"type": type, "move": move, "size": 2, "armor": 7, "structure": 3, "damage": "3/3/2", "pv": 9}
        roster = force(roster_file(tmp_path, [{"name": name, "card": card | more}]))
        return laid_out(roster, "card", **(options or {}))

    return pages


@pytest.mark.parametrize(
    ("type", "move", "boxes", "heat"),
    [
        ("IM", '6"', GUNS | {"engine": 2, "mp": 4}, True),
        ("CV", '8"t', VEHICLE, False),
        ("SV", '8"w(b)', VEHICLE, False),
        ("PM", '10"', GUNS | {"mp": 4}, False),
        ("BA", '6"j', {}, False),
        ("CI", '6"t', {}, False),
        ("AF", "6a", GUNS | {"engine": 2}, True),
        ("CF", "6a", GUNS | {"engine": 2}, False),
        ("SV", "4a", GUNS | {"engine": 2}, False),
        ("DS", "3p", GUNS | {"engine": 2}, False),
    ],
)
def test_each_type_has_its_own_track(printed, type, move, boxes, heat):
    page, *_ = printed(type, move)
    assert pips([page]) == boxes | {"armor": 7, "structure": 3}
    assert ("HEAT" in words([page])) == heat


@pytest.mark.parametrize(("type", "move"), LOOKS)
@pytest.mark.parametrize("options", [{}, {"hexes": True, "extreme": True, "cards": "large"}])
def test_a_crowded_card_and_its_specials_page_have_no_fault(printed, type, move, options):
    specials = "ATMO,C3M,CASE,ECM,FLK1/1/1,IF0*,MHQ5,REAR0*/-/-,SRCH,TUR(3/3/3,ARTAIS-1,IF0*)"
    name = "Longinus Battle Armor (Hacked) [Magnetic Clamp] [King David Light Gauss] (Sqd5)"
    pages = printed(type, move, name, options, specials=specials, armor=23, structure=17, role="Missile Boat")
    assert [fault for page in pages for fault in (*page_faults(page), *page.warnings, *page.spilled)] == []
    assert "does not know" not in words(pages)


def test_no_two_looks_share_a_silhouette(printed):
    figures = {str([shape for shape in printed(*look)[0].shapes if shape.ink == "tint"]) for look in LOOKS}
    assert len(figures - {"[]"}) == len(LOOKS)


@pytest.mark.parametrize(
    ("move", "specials", "roll"),
    [
        ('8"t', "", "2D6"),
        ('8"w', "", "2D6+1"),
        ('8"h', "ARS", "2D6"),
        ('8"v', "", "2D6+2"),
        ('8"g', "", "2D6+2"),
    ],
)
def test_the_motive_roll(printed, move, specials, roll):
    assert f"MOTIVE HITS {roll} " in words(printed("CV", move, specials=specials)[:1])


def test_a_motive_hit_costs_one_hex(printed):
    card, explained = printed("CV", '8"t', options={"hexes": True})
    assert "\N{MINUS SIGN}1 Move" in words([card])
    assert "1 hex and" in words([explained])


def test_a_layout_without_the_motive_block_keeps_boxes_for_motive_hits(printed, tmp_path):
    (tmp_path / "card.xml").write_text('<column><block name="criticals" width="80" height="6.6"/></column>')
    page, _ = printed("CV", '8"t', options={"templates": tmp_path})
    assert pips([page]) == GUNS | {"engine": 2, "motive": 4}
    assert (page_faults(page), page.spilled) == ([], [])


@pytest.mark.parametrize(("typed", "threshold"), [({"threshold": 2}, "2"), ({}, "3")])
def test_a_fighter_has_thrust_threshold_and_its_own_extreme_damage(printed, typed, threshold):
    table = rows(printed("AF", "6a", damage="4/3/2/2", options={"hexes": True}, **typed)[:1])
    heads = table.index(["TYPE", "SIZE", "THRUST", "THRESHOLD", "SKILL"])
    assert table[heads + 1] == ["AF", "2", "6a", threshold, "4"]
    assert ["4", "3", "2", "2", "0"] in table


def test_a_combustion_engine_gains_no_heat_from_a_hit(printed):
    assert "+1 heat" in words(printed("IM", '6"')[:1])
    assert "+1 heat" not in words(printed("IM", '6"', specials="EE")[:1])


def test_a_typed_in_squad_has_the_troopers_of_its_name(printed):
    assert "TROOPERS 5" in words(printed("BA", '6"j', "Elemental [Laser] (Sqd5)"))
    assert "TROOPERS" not in words(printed("BA", '6"j', "Elemental"))


@pytest.mark.parametrize(
    ("type", "move", "tmm", "specials", "shown"),
    [
        ("CV", '20"h/14"j', 4, ("JMPW1",), "4/3j"),
        ("CV", '20"h/10"j', 4, (), "4/2j"),
        ("BA", '2"f/6"s', 0, (), "0/1s"),
        ("BA", '2"f/6"s', 0, ("SUBS1",), "0/1s"),
        ("CV", '10"s', 2, (), "2"),
        ("PM", '6"/10"j', 1, ("JMPS1",), "1/2j"),
        ("AF", "9a", 0, (), "\N{EN DASH}"),
    ],
)
def test_the_tmm_of_each_mode(type, move, tmm, specials, shown):
    assert modifiers(Card("", type, 1, move, tmm, 1, 1, Damage(), Damage(), Damage(), 0, specials)) == shown


def test_artillery_in_a_turret_is_explained():
    assert codes_of("TUR(1/1/-,ARTAIS-1)") == ["TUR", "ART"]


def test_the_specials_page_has_the_critical_rolls_of_just_this_forces_types(printed):
    explained = words(printed("CV", '8"t')[1:])
    assert "3 crew stunned" in explained
    assert "ProtoMech" not in explained
    assert len(printed("CV", '8"t', options={"reference": False})) == 1
