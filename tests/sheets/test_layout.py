"""Nothing is clipped, overlapped, left out or under 6 pt."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mechforge.core.location import Body
from mechforge.sheets import engines, markup
from mechforge.sheets.options import PAPERS, Job, PrintOptions
from mechforge.sheets.page import Box, Page, Pip
from mechforge.sheets.plans import blank_plan
from mechforge.sheets.printing import pages_of
from mechforge.sheets.registry import SHEETS
from mechforge.sheets.text_metrics import Style, width_of, wrap
from mechforge.units.card import Card, Damage
from mechforge.units.force import Formation, Pilot, Roster, Unit
from tests.designs.builder import RULESET, bundled, checked
from tests.sheets.hard_cases import HARD, hard_case
from tests.sheets.laying_out import alone, force, laid_out, roster_file
from tests.sheets.layout_check import card_faults, darkness, page_faults, pdf_faults, record_faults, words


def faults_of(pages, margin=6.35):
    return [fault for page in pages for fault in page_faults(page, margin)]


def rendered(pages):
    return engines.by_weasyprint("".join(markup.to_html(pages, "", None, browser=False)))[0]


@pytest.mark.parametrize(("paper", "margin"), [("a4", 6.35), ("letter", 6.35), ("a4", 13), ("letter", 13)])
@pytest.mark.parametrize("case", HARD)
def test_a_hard_record_sheet_is_whole(case, paper, margin):
    result = hard_case(case)
    pages = laid_out(alone(result), paper=paper, margin=margin)
    assert faults_of(pages, margin) + record_faults(result.mech, pages, RULESET) == []


@pytest.mark.parametrize("case", HARD)
def test_a_hard_card_and_training_sheet_are_whole(case):
    roster = alone(hard_case(case))
    for paper in PAPERS:
        cards = laid_out(roster, "card", paper=paper)
        assert faults_of(cards) + card_faults(cards[0].subjects[0].card, cards[0]) == []
        assert faults_of(laid_out(roster, "training", paper=paper)) == []


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("case", [case for case in HARD if case != "far past every limit"])
def test_a_design_takes_one_page(case, paper):
    assert len(laid_out(alone(hard_case(case)), paper=paper)) == 1


def test_lists_too_long_for_the_page_go_on_to_another():
    first, second, *_ = laid_out(alone(hard_case("far past every limit")))
    assert "page 2" in words([second])
    assert "Beyond the slots of the head" in words([first, second])


@pytest.mark.parametrize("paper", PAPERS)
def test_the_pdf_has_what_was_laid_out(paper, tmp_path):
    """Every kind of page; a full page of cards, whose texts repeat down to its foot."""
    company = force("Anvil Company")
    pages = laid_out(alone(hard_case("every kind of mode")), paper=paper)
    pages += laid_out(company, "card", paper=paper, cards="8" if paper == "a4" else "9")[:1]
    for kind in ("battleforce2", "roster") if paper == "a4" else ("planetary-assault", "acs"):
        pages += laid_out(company, kind, paper=paper)
    assert pdf_faults(rendered(pages), pages) == []


def test_a_filled_sheet_is_no_darker_than_eight_percent():
    assert darkness(rendered(laid_out(alone(bundled("Atlas AS7-D"))))) <= 0.08


@pytest.mark.parametrize("kind", SHEETS)
@pytest.mark.parametrize(("paper", "margin"), [("a4", 13), ("letter", 13), ("letter", 4)])
def test_blank_sheets_are_whole(kind, paper, margin):
    job = Job(PrintOptions(paper, margin), RULESET)
    for body in (Body.BIPED, Body.QUAD, Body.TRIPOD)[: 3 if kind in ("record", "training") else 1]:
        pages = list(pages_of(blank_plan(kind, body, job).parts, job))
        assert len(pages) == (2 if kind == "planetary-assault" else 1)
        assert faults_of(pages, 6.35 if kind == "card" else margin) == []


@pytest.mark.parametrize("kind", ["card", "battleforce2", "planetary-assault", "acs", "roster"])
@pytest.mark.parametrize("pilots", ["named", "blank", "none"])
def test_a_large_mixed_force_is_whole(kind, pilots, tmp_path):
    tank = {
        "name": "Tank of a very long name indeed, with its mark and series",
        "card": {"type": "CV", "size": 5, "move": '6"t', "armor": 300, "structure": 40, "pv": 9999},
        "element": {"kind": "vehicle", "mp": "3t", "armor": 200, "structure": 45, "points": 9999},
    }
    units = [
        {
            "design": "Mad Cat (Timber Wolf) Prime",
            "count": 45,
            "pilot": "Aurelia von Hohenzollern-Sigmaringen",
        },
        tank,
        {"counter": "Base"},
        {"counter": "Large DropShip group", "count": 30},
        {"combat_element": {"like": "Armor battalion", "armor": 9999}},
        {"combat_element": "Armor battalion", "count": 8},
    ]
    roster = force(roster_file(tmp_path, units))
    paper, margin = ("a4", 13) if pilots == "named" else ("letter", 6.35)
    pages = laid_out(roster, kind, paper=paper, margin=margin, pilots=pilots, extreme=True)
    assert faults_of(pages) == []


LETTERS = st.characters(min_codepoint=32, max_codepoint=0x17F, exclude_categories=["Cc", "Cf"])


@settings(max_examples=15)
@given(st.text(LETTERS, min_size=1, max_size=200), st.sampled_from(["record", "card", "roster"]))
def test_any_name_is_printed_whole(name, kind):
    result = checked()
    mech = replace(result.mech, identity=replace(result.mech.identity, chassis=name))
    unit = Unit(mech.name, mech, pilot=Pilot(name[::-1]))
    pages = laid_out(Roster(name, Formation(name, units=(unit,), rank=1)), kind)
    assert faults_of(pages) == []
    printed = "".join(words(pages).split())
    assert "".join(name.split()) in printed
    assert "".join(name[::-1].split()) in printed


def test_specials_too_long_for_a_card_are_continued_in_full():
    specials = tuple(f"XYZ{number}" for number in range(60))
    card = Card("Gadget", "BM", 1, '8"', 1, 1, 1, Damage(1), Damage(), Damage(), specials=specials)
    first, continued, *_ = laid_out(
        Roster("", Formation("", units=(Unit("Gadget", card=card),), rank=1)), "card"
    )
    assert "…[1]" in words([first])
    assert f"[1] {', '.join(specials)}" in words([continued])


@given(st.text(LETTERS, max_size=300), st.floats(5, 100))
def test_wrapping_keeps_every_letter_within_the_width(text, width):
    lines = wrap(text, Style(8), width)
    assert all(width_of(line, Style(8)) <= width for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


def test_the_check_finds_each_kind_of_fault():
    page = Page(210, 297)
    page.text(Box(20, 20, 30, 5), "one")
    page.text(Box(21, 20, 30, 5), "two")
    page.text(Box(1, 40, 30, 5), "edge")
    page.text(Box(20, 60, 30, 5), "tiny", Style(5))
    page.text(Box(20, 80, 30, 5), "struck")
    page.line("rule", (10, 82.5), (60, 82.5))
    page.polygon(Box(120, 100, 10, 10).corners(), "plate", "armor CT")
    page.pips.append(Pip(120.5, 105, 2, "armor CT"))
    assert page_faults(page) == [
        "`edge` is in the margin",
        "`one` meets `two`",
        "`tiny` is 5 pt",
        "a pip of armor CT is off its plate",
        "a rule line crosses `struck`",
    ]
    pdf = rendered([Page(210, 297)])
    assert "`one` is not in its box in the PDF" in pdf_faults(pdf, [page])
    assert "a pip of armor CT does not show as it should" in pdf_faults(pdf, [page])
    atlas = bundled("Atlas AS7-D").mech
    assert {"armor CT has 1 pips for 47 points", "LRM 20 is missing"} < set(
        record_faults(atlas, [page], RULESET)
    )
