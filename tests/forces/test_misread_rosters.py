"""Rosters that could be misread without a word: each is read rightly, or its fault is named."""

import openpyxl
import pytest

import mechforge
from mechforge.core.diagnostic import InputError

MUL = """<?xml version="1.0" encoding="{}"?>
<unit><entity chassis="Atlas" model="AS7-D"><pilot name="{}" gunnery="3" piloting="4"/></entity></unit>
"""


@pytest.fixture
def shown(tmp_path):
    """Saves a roster, and gives its units."""

    def show(content, name="lance.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return mechforge.show(path)

    return show


def findings(units):
    return [(found["code"], found["line"]) for unit in units for found in unit["diagnostics"]]


@pytest.mark.parametrize(
    "rows",
    [
        'Atlas AS7-D,"Ace\nLocust LCT-1V,Bo\nWasp WSP-1A,Cy"\n',
        'Atlas AS7-D,"Ace\nLocust LCT-1V,Bo\nWasp WSP-1A,"Cy\n',
        'Atlas AS7-D,"Ace\nLocust LCT-1V,Bo\n',
    ],
)
def test_stray_quotes_never_swallow_units(shown, rows):
    with pytest.raises(InputError, match=r"lance.csv:2: .*quote"):
        shown(f"design,pilot\n{rows}")


def test_a_cell_may_hold_a_line_break_and_a_nickname_its_quotes(shown):
    units = shown('design,pilot\nAtlas AS7-D,"Ana\nRey"\nLocust LCT-1V,Bo "Tiny" Ek\n')
    assert [unit["pilot"] for unit in units] == ["Ana Rey", 'Bo "Tiny" Ek']


@pytest.mark.parametrize("count", ['"1,000"', "1.000"])
def test_a_count_that_may_be_one_or_a_thousand_is_refused(shown, count):
    with pytest.raises(InputError, match="may mean 1 or 1000"):
        shown(f"design,count\nWasp WSP-1A,{count}\n")


def test_a_skill_with_three_decimals_is_not_thousands(shown):
    [unit] = shown("design,gunnery\nWasp WSP-1A,3.000\n")
    assert unit["gunnery"] == 3


def test_a_formula_with_no_saved_value_is_refused_only_where_it_is_needed(tmp_path):
    path = tmp_path / "lance.xlsx"
    book = openpyxl.Workbook()
    for row in (["Design", "Gunnery", "BV"], ["Wasp WSP-1A", 3, "=384*1.32"], ["Total", None, "=SUM(C2)"]):
        book.active.append(row)
    book.save(path)
    assert [unit["gunnery"] for unit in mechforge.show(path)] == [3]

    book.active["B2"] = "=1+2"
    book.save(path)
    with pytest.raises(InputError, match=r"the formula `=1\+2` has no saved value"):
        mechforge.show(path)


def test_only_a_slip_of_the_fingers_draws_did_you_mean(shown):
    def advice(heading):
        [unit] = shown(f"design,{heading}\nWasp WSP-1A,3\n")
        return [found["help"] for found in unit["diagnostics"] if "did you mean" in found["help"]]

    assert advice("gunery") == ["did you mean `gunnery`?"]
    assert advice("level") == advice("source") == []


@pytest.mark.parametrize(
    ("encoding", "pilot"), [("ISO-8859-2", "Łukasz Żółć"), ("windows-1251", "Иван"), ("UTF-16", "Иван")]
)
def test_xml_is_read_in_the_encoding_that_it_declares(shown, encoding, pilot):
    units = shown(MUL.format(encoding, pilot).encode(encoding), "lance.mul")
    assert (units[0]["pilot"], findings(units)) == (pilot, [])


def test_an_unknown_declared_encoding_is_named(shown):
    with pytest.raises(InputError, match="cannot be read as `klingon`"):
        shown(MUL.format("klingon", "Worf"), "lance.mul")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lance.csv", "design,pilot\nAtlas AS7-D,Götz Müller\n"),
        ("lance.mul", MUL.format("UTF-8", "Götz Müller")),
    ],
)
def test_text_that_is_not_unicode_gets_a_note(shown, name, text):
    units = shown(text.encode("cp1252"), name)
    assert (units[0]["pilot"], findings(units)) == ("Götz Müller", [("not-unicode", 2)])
    assert findings(shown(text, name)) == []


def test_a_design_that_is_not_unicode_gets_the_note_too(shown):
    [design] = shown("based_on: Wasp WSP-1A\nmodel: Araña\n".encode("cp1252"), "wasp.yaml")
    assert (design["name"], findings([design])) == ("Wasp Araña", [("not-unicode", 2)])
