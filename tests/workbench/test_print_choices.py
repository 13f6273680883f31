"""The print screen's choices and preview, without a server."""

import re
from dataclasses import fields

import pytest

from mechforge.app.print import load_subject
from mechforge.app.print_choices import PrintChoices, offer_for, request_for
from mechforge.app.print_preview import preview
from mechforge.app.workspace import FileText, Workspace
from mechforge.sheets.options import PrintOptions

FORCE = FileText(
    "pair.yaml",
    """name: Pair
formations:
  - {name: First, units: [{design: Archer ARC-2R, pilot: Ann, gunnery: 2}]}
  - {name: Second, units: [Wasp WSP-1A]}
""",
)
UNUSUAL = {
    "margin": 12,
    "pilots": "blank",
    "summary": True,
    "reference": False,
    "quirks": True,
    "cost": True,
    "cards": "9",
    "hexes": True,
    "extreme": True,
    "page_breaks": True,
    "by": "stats",
    "large_scale": True,
    "playing_size": True,
}


@pytest.fixture(scope="module")
def workspace():
    return Workspace()


def offered(workspace, given, **chosen):
    choices = PrintChoices(paper="letter", **chosen)
    subject = load_subject(workspace, (given,), []) if given else None
    offer = offer_for(subject, choices)
    return subject, offer, request_for((given,) if given else (), offer, choices)


def previewed(workspace, given, pictures=4, **chosen):
    subject, _, request = offered(workspace, given, **chosen)
    return preview(workspace, subject, request, pictures)


def test_the_screen_has_every_option_of_the_command_but_its_engine():
    assert {field.name for field in fields(PrintOptions)} - set(PrintChoices.model_fields) == {"engine"}


@pytest.mark.parametrize("given", [FORCE, ""], ids=["force", "blank"])
@pytest.mark.parametrize(
    "sheet", ["record", "training", "card", "battleforce2", "planetary-assault", "acs", "roster"]
)
def test_an_option_that_is_not_offered_would_change_nothing(workspace, given, sheet):
    subject, offer, request = offered(workspace, given, sheet=sheet)
    hidden = {name: value for name, value in UNUSUAL.items() if name not in offer.options}
    forced = type(request)(**vars(request) | {"options": PrintOptions(**hidden)})
    usual = preview(workspace, subject, request, 9).pictures
    assert usual
    assert preview(workspace, subject, forced, 9).pictures == usual


def test_a_choice_that_is_hidden_is_not_used(workspace):
    _, offer, request = offered(workspace, "Wasp WSP-1A", sheet="acs", summary=True, hexes=True, cost=True)
    assert (offer.kind, request.sheet, request.options) == ("design", "record", PrintOptions(cost=True))


def test_a_force_of_typed_in_cards_begins_with_its_cards(workspace):
    cards = "units: [{name: Hound, card: {size: 2, move: 8, armor: 3, structure: 2, damage: 3/3/1, pv: 22}}]"
    assert offered(workspace, FileText("cards.yaml", cards))[1].sheet == "card"


@pytest.mark.parametrize(
    ("limits", "sheet"), [("{pv: 300}", "card"), ("{bv: 6000}", "record"), ("{pv: 300, bv: 6000}", "record")]
)
def test_a_force_that_is_bought_in_pv_begins_with_its_cards(workspace, limits, sheet):
    force = workspace.load_force([FORCE._replace(text=f"limits: {limits}\n{FORCE.text}")])
    assert offer_for(force, PrintChoices(paper="a4")).sheet == sheet
    assert offer_for(force, PrintChoices(paper="a4", sheet="record")).sheet == "record"


def test_a_sheet_with_nothing_to_show_is_not_offered(workspace):
    assert offered(workspace, "Corsair CSR-V12", sheet="training")[1].sheet == "record"
    assert "tracker" not in offered(workspace, "Raid on Osimont")[1].sheets
    assert "tracker" in offered(workspace, "Meet and Greet")[1].sheets


@pytest.mark.parametrize(
    ("given", "chosen", "rulebook"),
    [
        ("Wasp WSP-1A", {}, "BattleTech Rulebook of 1985"),
        ("", {"body": "hover"}, "Total Warfare"),
        ("Wasp WSP-1A", {"sheet": "card"}, "Alpha Strike Box Set"),
        ("Tongs Lance", {"sheet": "roster"}, ""),
    ],
)
def test_a_page_has_the_edition_that_it_prints(workspace, given, chosen, rulebook):
    page = previewed(workspace, given, **chosen).pictures[0]
    assert page.rulebook == rulebook
    assert (f"Edition: {rulebook}" in page.svg) == bool(rulebook)


@pytest.mark.parametrize(
    ("given", "chosen"),
    [
        ("Anvil Company", {"sheet": "card"}),
        ("Clash of Steel", {}),
        ("Meet and Greet", {"sheet": "card"}),
        ("Miller's Ford", {"playing_size": True}),
        ("Tongs Lance", {"sheet": "reference"}),
    ],
)
def test_the_preview_counts_the_pages_that_the_command_prints(workspace, run, tmp_path, given, chosen):
    flags = ["--sheet", chosen["sheet"]] if "sheet" in chosen else ["--playing-size"] if chosen else []
    run("print", given, *flags, "--format", "html", "-o", tmp_path, "-j", 1)
    files = [path.read_text("utf-8") for path in tmp_path.glob("*.html")]
    shown = previewed(workspace, given, **chosen)
    assert (shown.files, shown.pages) == (len(files), sum(file.count("<section") for file in files))
    assert shown.is_counted
    first_drawing = re.sub("<image .*", "", shown.pictures[0].svg.removesuffix("</svg>"))
    assert any(first_drawing in file for file in files)


def test_a_map_is_in_its_preview(workspace):
    (picture,) = previewed(workspace, "Miller's Ford").pictures
    assert 'href="data:image/svg+xml;base64,' in picture.svg


def test_only_the_first_pages_of_a_large_force_are_drawn(workspace):
    shown = previewed(workspace, FileText("swarm.yaml", "units: [{design: Wasp WSP-1A, count: 40}]"), 2)
    assert [each.title for each in shown.pictures] == ["Wasp WSP-1A #1", "Wasp WSP-1A #2"]
    assert (shown.pages, shown.is_counted) == (40, False)
