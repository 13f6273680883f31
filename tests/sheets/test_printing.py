"""The `print` command: files, formats, templates and engines."""

import subprocess
import sys

import pytest
from PIL import Image
from pypdf import PdfReader

from mechforge.sheets import engines, printing
from mechforge.sheets.browser import find_browser
from mechforge.sheets.options import PrintOptions
from tests.designs.builder import RULESET
from tests.sheets.laying_out import force, laid_out, pdf_text, roster_file
from tests.sheets.layout_check import pdf_faults

AWKWARD = 'Araña <b>& "Gùn"'
needs_a_browser = pytest.mark.skipif(not find_browser(), reason="no Edge, Chrome or Chromium")


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def no_pango(monkeypatch):
    monkeypatch.setattr(engines, "has_weasyprint", lambda: False)


def outline_of(reader, items=None):
    return [
        outline_of(reader, item)
        if isinstance(item, list)
        else (item.title, reader.get_destination_page_number(item))
        for item in (reader.outline if items is None else items)
    ]


def test_a_roster_is_one_pdf_in_formation_order_whatever_the_number_of_jobs(run, tmp_path, out, monkeypatch):
    monkeypatch.setattr(printing, "PAGES_AT_ONCE", 2)
    lances = [{"name": "Left", "units": ["Wasp WSP-1A"] * 2}, {"name": "Right", "units": ["Locust LCT-1V"]}]
    path = roster_file(tmp_path, formations=lances)
    for jobs in (1, 2):
        assert run("print", path, "--summary", "--jobs", jobs, "-o", out / f"{jobs}.pdf").exit_code == 0
    assert (out / "1.pdf").read_bytes() == (out / "2.pdf").read_bytes()
    assert outline_of(PdfReader(out / "1.pdf", strict=True)) == [
        ("Roster", 0),
        ("Left", 1),
        [("Wasp WSP-1A #1", 1), ("Wasp WSP-1A #2", 2)],
        ("Right", 3),
        [("Locust LCT-1V", 3)],
    ]
    assert [text.split()[0] for text in pdf_text(out / "1.pdf")[1:]] == ["WALK"] * 3


def test_names_print_as_typed(run, tmp_path, out):
    path = roster_file(tmp_path, [{"design": "Wasp WSP-1A", "pilot": AWKWARD}], name=AWKWARD)
    run("print", path, "--sheet", "roster", "-o", out / "a.pdf")
    assert pdf_text(out / "a.pdf")[0].count(AWKWARD) == 3
    run("print", path, "--sheet", "roster", "-o", out / "a.html")
    html = (out / "a.html").read_text(encoding="utf-8")
    assert "Araña &lt;b&gt;&amp; &#34;Gùn&#34;" in html
    assert "<b>" not in html and "file:" not in html


def test_letters_that_the_typeface_lacks_are_reported(run, tmp_path, out):
    result = run(
        "print", roster_file(tmp_path, [{"design": "Wasp WSP-1A", "pilot": "竜"}]), "-o", out / "a.html"
    )
    assert (result.exit_code, "borrowed-font" in result.stderr, "竜" in result.stderr) == (0, True, True)


def test_png_is_one_file_for_each_page(run, out):
    run("print", "Wasp WSP-1A", "--sheet", "roster", "-o", out / "one.png")
    run("print", "Atlas AS7-D", "--sheet", "card", "--format", "png", "--paper", "a4", "-o", out)
    assert sorted(path.name for path in out.iterdir()) == [
        "Atlas AS7-D card-1.png",
        "Atlas AS7-D card-2.png",
        "one.png",
    ]
    assert Image.open(out / "one.png").size == (1700, 2200)


def test_a_first_page_can_be_had_as_a_picture(out):
    printed = printing.print_roster(force("Wasp WSP-1A"), "acs", out / "a.pdf", RULESET)
    (out / "a.png").write_bytes(printing.first_page_png(printed.path, 36))
    assert Image.open(out / "a.png").size == (306, 396)


def test_a_blank_sheet_needs_no_input(run, out):
    assert run("print", "--blank", "--body", "quad", "-o", out / "a.pdf").exit_code == 0
    assert "FRONT LEFT LEG" in pdf_text(out / "a.pdf")[0]


@pytest.mark.parametrize(
    "words",
    [[], ["--blank", "Wasp WSP-1A"], ["Wasp WSP-1A", "-o", "wasp.yaml"], ["--blank", "--margin", "30"]],
)
def test_a_wrong_command_line_exits_with_2(words, run):
    assert run("print", *words).exit_code == 2


def test_an_illegal_design_is_passed_over_unless_allowed(run, tmp_path, out):
    (tmp_path / "fat.yaml").write_text("chassis: Fat\ntons: 20\nwalk: 4\nequipment: {RT: [PPC x3]}\n")
    both = ("print", tmp_path / "fat.yaml", "Wasp WSP-1A", "-o", out / "a.html")
    result = run(*both)
    assert (result.exit_code, "left-out" in result.stderr, "(1 page)" in result.stdout) == (1, True, True)
    assert "(2 pages)" in run(*both, "--allow-illegal").stdout
    result = run("print", tmp_path / "fat.yaml", "-o", out / "b.pdf")
    assert (result.exit_code, "nothing-to-print" in result.stderr, (out / "b.pdf").exists()) == (
        1,
        True,
        False,
    )


def test_an_interrupted_run_leaves_the_old_file_and_no_other(out, monkeypatch):
    class Interrupting:
        def __enter__(self):
            def advance(_done):
                raise KeyboardInterrupt

            return advance

        def __exit__(self, *_):
            pass

    monkeypatch.setattr(printing, "PAGES_AT_ONCE", 1)
    (out / "a.pdf").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        printing.print_roster(
            force("Chisel Lance"),
            "record",
            out / "a.pdf",
            RULESET,
            jobs=1,
            progress=lambda *_: Interrupting(),
        )
    assert [(path.name, path.read_bytes()) for path in out.iterdir()] == [("a.pdf", b"old")]


@pytest.fixture
def with_template(run, tmp_path, out):
    def print_with(name, content):
        (tmp_path / "mine").mkdir(exist_ok=True)
        Image.new("RGB", (4, 4), "blue").save(tmp_path / "mine" / "badge.png")
        (tmp_path / "mine" / name).write_text(content)
        return run(
            "print", "Wasp WSP-1A", "--sheet", "roster", "--templates", tmp_path / "mine", "-o", out / "a.pdf"
        )

    return print_with


def test_a_template_can_add_to_a_sheet(with_template, out):
    extra = """<p style="position: absolute; top: 200mm">Issued to {{ page.subjects[0].name }}
    <img src="{{ embed('badge.png') }}"></p>"""
    result = with_template(
        "roster.html", '{% extends "page.html" %}{% block extra %}' + extra + "{% endblock %}"
    )
    [text] = pdf_text(out / "a.pdf")
    assert (result.exit_code, "Issued to Wasp WSP-1A" in text, "Total" in text) == (0, True, True)
    assert len(PdfReader(out / "a.pdf").pages[0].images) == 1


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("roster.html", "one\n{% if %}", "roster.html:2"),
        ("roster.html", "one\ntwo\n{{ page.nonesuch }}", "roster.html:3"),
        ("roster.html", "{{ embed('../roster.yaml') }}", "no file `../roster.yaml`"),
        ("roster.html", '<img src="badge.png">', "rendering fetches nothing"),
        ("rostr.html", "", "did you mean `roster.html`"),
    ],
)
def test_a_faulty_template_is_named_and_nothing_is_written(name, content, said, with_template, out):
    result = with_template(name, content)
    assert (result.exit_code, list(out.iterdir())) == (1, [])
    assert said in result.stderr


@needs_a_browser
def test_without_pango_a_browser_prints_the_same_pages(no_pango, out):
    roster = force("Atlas AS7-D")
    printed = printing.print_roster(
        roster, "record", out / "a.pdf", RULESET, PrintOptions("a4", summary=True)
    )
    assert printed.diagnostics == ()
    assert pdf_faults(printed.path, laid_out(roster, paper="a4", summary=True)) == []
    assert outline_of(PdfReader(printed.path)) == [("Roster", 0), ("Atlas AS7-D", 1)]


def test_with_neither_engine_it_writes_html_and_says_what_to_install(no_pango, run, out, monkeypatch):
    monkeypatch.setenv("MECHFORGE_BROWSER", str(out / "absent"))
    result = run("print", "Wasp WSP-1A", "-o", out / "a.pdf")
    assert (result.exit_code, [path.name for path in out.iterdir()]) == (0, ["a.html"])
    assert "install Edge, Chrome or Chromium" in result.stderr
    assert "engine-missing" in run("print", "Wasp WSP-1A", "--engine", "browser", "-o", out / "a.pdf").stderr


def test_a_browser_that_fails_is_reported(no_pango, run, out, monkeypatch):
    monkeypatch.setenv("MECHFORGE_BROWSER", sys.executable)
    result = run("print", "Wasp WSP-1A", "-o", out / "a.pdf")
    assert (result.exit_code, "browser-failed" in result.stderr, list(out.iterdir())) == (1, True, [])


def test_weasyprints_complaint_about_pango_is_not_shown(tmp_path, out):
    """In a new process, with a stand-in that fails as WeasyPrint does without Pango."""
    (tmp_path / "weasyprint.py").write_text(
        "print('could not import some libraries')\nraise OSError('no pango')"
    )
    script = "import os; os.environ['MECHFORGE_BROWSER'] = 'absent'; from mechforge.cli import main; main()"
    command = [sys.executable, "-c", script, "print", "--blank", "-o", "out/a.pdf"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stdout.split()[0].replace("\\", "/")) == (0, "out/a.html")
    assert "no-pdf-engine" in result.stderr and "could not import" not in result.stdout + result.stderr
