"""The record sheet of conventional infantry."""

import pytest

from tests.kinds.infantry.builder import MACHINE_GUNS, TWO_AC_10S, blk
from tests.sheets.laying_out import force, laid_out, roster_file
from tests.sheets.layout_check import page_faults, pips, words

MINUS = "\N{MINUS SIGN}"
DASH = "\N{EN DASH}"


@pytest.fixture
def pages_for(tmp_path):
    def pages(changes, unit=None, **options):
        (tmp_path / "a.blk").write_text(blk(**changes))
        roster = force(roster_file(tmp_path, [{"design": "a.blk", **(unit or {})}]), allow_illegal=True)
        return laid_out(roster, **options)

    return pages


def row(page, label):
    """The texts on the line that begins with a label."""
    first = next(text for text in page.texts if text.text == label)
    level = [text for text in page.texts if abs(text.box.center[1] - first.box.center[1]) < 0.05]
    return [text.text for text in sorted(level, key=lambda text: text.x)][1:]


def test_a_platoon_has_its_damage_and_attacks_at_each_strength(pages_for):
    (page,) = pages_for({"squadn": 1, "squad_size": 10})
    # 0.52 a trooper, to the nearest point.
    assert row(page, "DAMAGE") == list("5544332211")
    assert row(page, "LEG ATTACK") == ["+5", "+7", DASH]
    assert row(page, "SWARM") == [DASH]


@pytest.mark.parametrize(
    ("changes", "modifiers"),
    [
        ({}, f"{MINUS}2 +0 +2 +4"),
        ({"Primary": "Laser Rifle"}, f"{MINUS}2 +0 +0 +2 +2 +4 +4"),
        # The launcher gives the range, and encumbers its carrier in his own hex.
        ({"Secondary": "SRM Launcher (Hvy, One-Shot)", "secondn": 2}, f"{MINUS}1 +0 +0 +2 +2 +4 +4"),
        ({"Secondary": "SRM Launcher (Hvy, One-Shot)", "secondn": 1}, f"{MINUS}1 +0 +2 +4"),
    ],
)
def test_range_modifiers(pages_for, changes, modifiers):
    assert row(pages_for(changes)[0], "TO HIT") == modifiers.split()


def test_the_table_of_hits_has_the_published_column_for_28_troopers(pages_for):
    (page,) = pages_for({})
    header = next(text for text in page.texts if text.text == "28" and text.box.y > 60)
    column = [text.text for text in page.texts if text.box.x == header.box.x and text.box.y > header.box.y]
    assert column == ["9", "9", "11", "17", "17", "17", "17", "23", "23", "28", "28"]


def test_saved_damage_crosses_off_troopers_and_shots(pages_for):
    def crosses(page):
        return sum(shape.ink == "heavy" and not shape.closed for shape in page.shapes) // 2

    (whole,) = pages_for(TWO_AC_10S)
    (hurt,) = pages_for(TWO_AC_10S, {"damage": {"marked": {"troopers": 9, "AC/10 Ammo #2": 7}}})
    assert crosses(hurt) - crosses(whole) == 9
    assert (pips([hurt])["shots of AC/10"], pips([hurt], spent=True)["shots of AC/10"]) == (20, 7)
    assert row(hurt, "GUNS CREWED") == ["2", "1", DASH]
    assert page_faults(hurt, struck=True) == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        (MACHINE_GUNS, "It may move one hex or fire"),
        ({"squadn": 1, "squad_size": 1, "motion_type": "Beast:Hipposaur"}, "+10D6"),
        ({"specialization": 8191, "gear": "Sneak Suit (Camo/IR/ECM)"}, "SCUBA troops"),
        ({"squadn": 99, "squad_size": 99}, "Illegal: a squad has at most 10"),
        ({"Name": "Very Long " * 9}, "Very Long"),
        ({"guns": [f"AC/{size}{ammo}" for size in (2, 5, 10, 20) for ammo in ("", " Ammo")]}, "AC/20 ammo"),
    ],
)
def test_unusual_platoons_fit_one_page(pages_for, paper, changes, shown):
    (page,) = pages_for(changes, paper=paper)
    assert (page_faults(page), page.warnings, shown in words([page])) == ([], [], True)


def test_four_platoons_share_a_page_and_a_company_is_not_split(tmp_path):
    platoons = {"design": "Foot Platoon (SRM)", "count": 3}
    companies = [{"name": name, "units": [platoons]} for name in ("Able", "Baker")]
    pages = laid_out(force(roster_file(tmp_path, formations=companies)))
    assert [len(page.subjects) for page in pages] == [3, 3]
    (page,) = laid_out(force(roster_file(tmp_path, [platoons | {"count": 4}])))
    assert (len(page.subjects), page_faults(page)) == (4, [])
