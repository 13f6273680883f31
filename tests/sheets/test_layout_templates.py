"""A player's own layouts: edits that work, boxes that are too small, and mistakes."""

from pathlib import Path

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.core.location import Body
from mechforge.sheets import printing
from mechforge.sheets.cards.blocks import CARD_LAYOUT
from mechforge.sheets.layout.kinds import ListBlock
from mechforge.sheets.options import MARGINS, PAPERS, Job, PrintOptions
from mechforge.sheets.plans import blank_plan
from mechforge.sheets.record.blocks import RECORD_LAYOUT
from mechforge.sheets.template_files import bundled_templates, template_names
from tests.designs.builder import RULESET
from tests.sheets.laying_out import force, laid_out, pdf_text, roster_file
from tests.sheets.layout_check import page_faults, pips, record_faults, words

FORMAT_1_TEMPLATES = Path(__file__).parent / "format_1_templates"
"""The templates of release 1549f8f, with a line added to `record.html`. Never change them."""
HEAT = '<block name="heat" height="21.4"/>'
MIDDLE = '<row name="middle"'


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine").mkdir()
    return tmp_path / "mine"


@pytest.fixture
def atlas_with(mine):
    """The pages of an Atlas, with this text as the layout of the sheet."""

    def pages(sheet, layout):
        (mine / f"{sheet}.xml").write_text(layout, encoding="utf-8")
        return laid_out(force("Atlas AS7-D"), sheet, templates=mine)

    return pages


def edited(sheet, *changes):
    layout = (bundled_templates() / f"{sheet}.xml").read_text("utf-8")
    for old, new in changes:
        assert layout.count(old) == 1
        layout = layout.replace(old, new)
    return layout


def the_text(page, wanted):
    [text] = [text for text in page.texts if text.text == wanted]
    return text


def assert_sound(pages):
    assert [warning for page in pages for warning in page.warnings] == []
    assert [fault for page in pages for fault in page_faults(page)] == []


def test_a_box_can_be_moved(atlas_with):
    [page] = atlas_with("record", edited("record", (HEAT, ""), (MIDDLE, HEAT + MIDDLE)))
    assert the_text(page, "overflow").baseline < the_text(page, "WARRIOR").baseline < 55
    assert_sound([page])
    assert record_faults(page.subjects[0].mech, [page], RULESET) == []


def test_a_block_can_be_dropped(atlas_with):
    page, _ = atlas_with("card", edited("card", ('<block name="criticals" height="6.6"/>', "")))
    assert pips([page]) == {"armor": 10, "structure": 8}
    assert_sound([page])


def test_the_battle_value_can_be_printed_somewhere_else(atlas_with):
    crew = '<block name="crew"/>'
    value = '<text height="7" label="Battle Value" size="14">{{ record.bv | thousands }}</text>'
    layout = edited("record", ('<block name="battle-value" width="fit"/>', ""), (crew, crew + value))
    [page] = atlas_with("record", layout)
    above, below = the_text(page, "HITS TAKEN"), the_text(page, "WEAPONS AND EQUIPMENT")
    assert above.baseline < the_text(page, "1,897").baseline < below.baseline
    assert_sound([page])


def test_a_card_can_show_the_battle_value(atlas_with):
    assert "BV 1897" in words(atlas_with("card", "<text>BV {{ card.bv }}</text>"))


def test_lengths_shares_gaps_and_insets_add_up(atlas_with):
    """A card is 88.9 mm wide. Less the inset that is 80; less 10, a quarter and gaps of 2 and 5, it is 43."""
    layout = """<row inset="0 4.9 0 4" gap="2">
        <text width="10">a</text><text width="25%" after="5">b</text><text height="6">c</text></row>"""
    page, _ = atlas_with("card", layout)
    boxes = [the_text(page, letter).box for letter in "abc"]
    card_edge = (215.9 - 2 * 88.9) / 2
    assert [box.x - card_edge for box in boxes] == pytest.approx([4, 16, 41])
    assert [box.w for box in boxes] == pytest.approx([10, 20, 43])
    assert [box.h for box in boxes] == pytest.approx([63.5, 63.5, 6])


def test_text_is_fitted_to_a_players_box(atlas_with):
    page, _ = atlas_with("card", '<text width="20" height="5" size="30">{{ card.role }}</text>')
    assert 6 < the_text(page, "Juggernaut").style.size < 14
    assert_sound([page])


def test_the_data_is_that_of_the_unit(atlas_with):
    """The Atlas AS7-D, as published."""
    layout = """<column flow="yes">
        <text>{{ record.tons }} {{ record.body }} {{ record.walk_mp }}/{{ record.run_mp }}
        {{ record.armor.CT }}+{{ record.rear_armor.CT }} of {{ record.total_armor }}</text>
        {% for weapon in record.weapons %}<text>{{ weapon.name }} {{ weapon.ranges | join("/") }}</text>
        {% endfor %}
        {% for bin in record.ammunition %}<text>{{ bin.name }} x{{ bin.shots }}</text>{% endfor %}
        </column>"""
    pages = atlas_with("record", layout)
    for wanted in ("100 biped 3/5 47+14 of 304", "LRM 20 6/7/14/21", "AC/20 x5"):
        assert wanted in words(pages)
    assert_sound(pages)


@pytest.mark.parametrize(
    ("sheet", "name"),
    [(kind.variable, name) for kind in (CARD_LAYOUT, RECORD_LAYOUT) for name in kind.blocks],
)
def test_a_block_is_sound_at_its_least_size(sheet, name, atlas_with):
    block = {"card": CARD_LAYOUT, "record": RECORD_LAYOUT}[sheet].blocks[name]
    if isinstance(block, ListBlock):
        size = f'width="{block.least_width}"'
    else:
        size = f'width="{"fit" if block.fitted_width else block.least_width}" height="{block.least_height}"'
    assert_sound(atlas_with(sheet, f'<column><block name="{name}" {size}/></column>'))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("margin", MARGINS)
@pytest.mark.parametrize("sheet", ["card", "record"])
def test_an_unchanged_copy_fits_any_paper(sheet, paper, margin, mine):
    (mine / f"{sheet}.xml").write_text(edited(sheet), encoding="utf-8")
    job = Job(PrintOptions(paper, margin, templates=mine), RULESET)
    blank = list(printing.pages_of(blank_plan(sheet, Body.BIPED, job).parts, job))
    filled = laid_out(force("Atlas AS7-D"), sheet, paper=paper, margin=margin, templates=mine)
    assert [warning for page in blank + filled for warning in page.warnings] == []


@pytest.mark.parametrize(
    ("sheet", "element", "said"),
    [
        (
            "card",
            '<row name="top"><text width="50"/><text width="50"/></row>',
            "the row `top` is 88.9 mm wide",
        ),
        ("card", '<text width="200">a</text>', "the text `a` asks for 200 by 63.5 mm"),
        ("card", '<text width="6" height="3">{{ card.title }}</text>', "the text `Atlas AS7-D` does not fit"),
        ("card", '<block name="criticals" width="40"/>', "`criticals` needs 80 by 6.6 mm and has 40 by"),
        ("card", '<text height="1.5">a</text>', "drawn at 71% of its size"),
        ("card", '<block name="pips" height="0"/>', "so it is left out"),
        ("card", '<block name="pips" inset="300"/>', "so it is left out"),
        ("record", '<block name="weapons" height="20"/>', "continue on another page"),
        ("record", '<block name="weapons" width="60"/>', "drawn at 71% of its size"),
    ],
)
def test_what_cannot_fit_gets_one_warning_at_its_line(sheet, element, said, atlas_with, mine):
    pages = atlas_with(sheet, f"{{# A comment\nof two lines. #}}\n<column>\n{element}\n</column>")
    [warning] = pages[0].warnings
    assert (warning.code, Path(warning.file), warning.line) == (
        "layout-does-not-fit",
        mine / f"{sheet}.xml",
        4,
    )
    assert said in warning.message
    assert warning.help


def test_lists_that_overrun_their_boxes_lose_nothing(atlas_with):
    lists = '<block name="crew" height="9"/><block name="weapons" height="20"/>'
    pages = atlas_with("record", f"<column>{lists}</column>")
    for wanted in ("GUNNERY", "HITS TAKEN", "AC/20", "SRM 6", "page 2", "page 3"):
        assert wanted in words(pages)
    assert [fault for page in pages for fault in page_faults(page)] == []


@pytest.mark.parametrize("name", ["a.pdf", "a.html"])
def test_the_command_warns_once_and_still_prints(name, run, mine, tmp_path, monkeypatch):
    monkeypatch.setattr(printing, "PAGES_AT_ONCE", 1)
    (mine / "record.xml").write_text('<column>\n<block name="heat" height="15"/>\n</column>')
    result = run("print", "Chisel Lance", "--templates", mine, "--jobs", 2, "-o", tmp_path / name)
    assert (result.exit_code, (tmp_path / name).exists()) == (0, True)
    assert (result.stderr.count("layout-does-not-fit"), result.stderr.count("record.xml:2")) == (1, 1)


@pytest.mark.parametrize(
    ("mistake", "cause", "remedy"),
    [
        ("<text>a</row>", "not valid XML", "close every tag"),
        ("<text>Rock & roll</text>", "not valid XML", "&amp;"),
        ("{% if %}", "not valid Jinja", "its end"),
        ("{{ card.pv | thousnds }}", "thousnds", ""),
        ("<text>{{ card.titel }}</text>", "no variable `titel`", "did you mean `title`"),
        ("<text>{{ pv }}</text>", "no variable `pv`", "did you mean `card.pv`"),
        ("<text>{{ card.pv / 0 }}</text>", "division by zero", "mend the line"),
        ("<text>{{ card.__class__.__name__ }}</text>", "unsafe", "mend the line"),
        ('{% include "absent.xml" %}', "no template `absent.xml`", "mend the line"),
        ("<colum/>", "no element <colum>", "did you mean `column`"),
        ('<block name="critcals"/>', "no block `critcals`", "did you mean `criticals`"),
        ("<block/>", "no `name`", "damage"),
        ('<block name="pips">a</block>', "takes no words", "<text>"),
        ('<text heigth="3"/>', "no attribute `heigth`", "did you mean `height`"),
        ('<text height="-3"/>', "`height` cannot be `-3`", "from 0 to 300"),
        ('<text height="1e9"/>', "`height` cannot be `1e9`", "from 0 to 300"),
        ('<text width="nan"/>', "`width` cannot be `nan`", "from 0 to 300"),
        ('<text width="120%"/>', "`width` cannot be `120%`", "up to 100%"),
        ('<text inset="1,5"/>', "`inset` cannot be `1,5`", "as in 12.5"),
        ('<text inset="1 2 3"/>', "`inset` cannot be", "one length for all sides"),
        ('<text size="4"/>', "`size` cannot be `4`", "from 6 to 72"),
        ('<text face="italic"/>', "`face` cannot be `italic`", "regular, bold or black"),
        ('<text min-width="4"/>', "limit a `width`", "add one"),
        ("<text><b>a</b></text>", "cannot hold another element", "close the <text>"),
        ("<row>words</row>", "stand loose", "<text>"),
        ('<column flow="yes"/>', "nothing in card.xml can flow", "remove `flow`"),
    ],
)
def test_a_mistake_is_named_at_the_line_where_it_was_typed(mistake, cause, remedy, atlas_with, mine):
    """The comment and the loop give the filled-in layout other line numbers than the file has."""
    start = "{# One,\ntwo. #}\n<column>\n{% for each in range(5) %}\n<text/>\n{% endfor %}\n"
    with pytest.raises(InputError) as raised:
        atlas_with("card", f"{start}{mistake}\n</column>")
    [found] = raised.value.diagnostics
    assert (found.code, Path(found.file), found.line) == ("bad-layout", mine / "card.xml", 7)
    assert (cause in found.message, remedy in found.help, found.excerpt) == (True, True, mistake)


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("", "not valid XML"),
        ('<column format="2"/>', "reads format 1"),
        ("<row>{% for each in range(3000) %}<text/>{% endfor %}</row>", "2,000 elements"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}<row/>{% endfor %}{% endfor %}", "characters"),
        ('<column flow="yes"><block name="heat"/></column>', "needs a `height`"),
        ('<column flow="yes"><block name="crew" height="9"/></column>', "takes only a `name`"),
        ('<column flow="yes"><row height="9"><block name="crew"/></row></column>', "inside a box"),
    ],
)
def test_a_layout_that_cannot_be_used_prints_nothing(layout, cause, run, mine, tmp_path):
    (mine / "record.xml").write_text(layout)
    result = run("print", "Wasp WSP-1A", "--templates", mine, "-o", tmp_path / "a.html")
    assert (result.exit_code, (tmp_path / "a.html").exists()) == (1, False)
    assert "record.xml:1" in result.stderr
    assert cause in " ".join(result.stderr.split())


def test_a_mistake_in_an_included_file_is_named_there(atlas_with, mine):
    (mine / "part.xml").write_text("<row>\n<txt/>\n</row>")
    with pytest.raises(InputError, match=r"part\.xml:2"):
        atlas_with("card", '<column>\n\n\n{% include "part.xml" %}\n</column>')


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_layout_may_be_saved_as_windows_does(encoding, mine):
    layout = '<?xml version="1.0"?>\r\n<text>Götz {{ card.pv }}</text>\r\n'
    (mine / "card.xml").write_bytes(layout.encode(encoding))
    assert "Götz 52" in words(laid_out(force("Atlas AS7-D"), "card", templates=mine))


def test_a_players_words_stay_words(mine, tmp_path):
    name = '</text><block name="pips"/> & {{ 1 + 1 }} "é"'
    (mine / "card.xml").write_text('<text label="{{ card.pilot }}">{{ card.pilot }}</text>')
    roster = force(roster_file(tmp_path, [{"design": "Wasp WSP-1A", "pilot": name}]))
    page = laid_out(roster, "card", templates=mine)[0]
    assert name in words([page]) and name.upper() in words([page])
    assert page.pips == []


def test_an_edit_is_seen_without_restarting(atlas_with):
    assert "first" in words(atlas_with("card", "<text>first</text>"))
    assert "the second" in words(atlas_with("card", "<text>the second</text>"))


def test_html_templates_get_the_same_data(run, mine, tmp_path):
    extra = "{% for card in page.data %}{{ card.title }} costs {{ card.pv }}{% endfor %}"
    (mine / "card.html").write_text('{% extends "page.html" %}{% block extra %}' + extra + "{% endblock %}")
    run("print", "Atlas AS7-D", "--sheet", "card", "--templates", mine, "-o", tmp_path / "a.html")
    assert "Atlas AS7-D costs 52" in (tmp_path / "a.html").read_text("utf-8")


def test_a_folder_made_for_the_first_release_still_prints(run, tmp_path):
    theirs = ("--templates", FORMAT_1_TEMPLATES)
    assert run("print", "Atlas AS7-D", *theirs, "-o", tmp_path / "a.pdf").exit_code == 0
    [text] = pdf_text(tmp_path / "a.pdf")
    assert "Atlas AS7-D of the Ninth Anvils, 100 tons" in text and "1,897" in text
    for sheet in ("card", "training", "battleforce2", "planetary-assault", "acs", "roster"):
        result = run("print", "Chisel Lance", "--sheet", sheet, *theirs, "-o", tmp_path / "a.html")
        assert result.exit_code == 0, result.output


def test_the_bundled_templates_can_be_copied_and_an_edited_copy_is_kept(run, mine):
    assert run("templates").stdout.split() == template_names()
    assert run("templates", "record.xml", "-o", mine).exit_code == 0
    assert (mine / "record.xml").read_text("utf-8") == edited("record")
    (mine / "record.xml").write_text("edited")
    assert "file-exists" in run("templates", "-o", mine).stderr
    assert [(path.name, path.read_text()) for path in mine.iterdir()] == [("record.xml", "edited")]
    assert run("templates", "-o", mine, "--force").exit_code == 0
    assert sorted(path.name for path in mine.iterdir()) == template_names()
    assert "did you mean `card.xml`" in run("templates", "crad.xml").stderr
