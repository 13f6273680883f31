"""No command loses a file by writing, and `-o` means the same everywhere."""

import json
import os
from pathlib import Path

import pytest

import mechforge
from mechforge.core.diagnostic import InputError
from mechforge.core.ledger import keeping_inputs
from mechforge.formats.outputs import kind_held, write_output

ROSTER = "name: Lance\nunits:\n  - Wasp WSP-1A\n"
SCENARIO = "game: alpha-strike\nattacker: {force: Wasp WSP-1A}\ndefender: {force: Wasp WSP-1A}\n"
DUEL = ("playtest", "Wasp WSP-1A", "Locust LCT-1V", "--games", 1, "-j", 1)
needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows makes links only for an administrator")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def variant(model, base="Wasp WSP-1A"):
    return f"based_on: {base}\nchassis: Tinker\nmodel: {model}\n"


def save(name, text):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def names_in(folder):
    return [path.name for path in Path(folder).iterdir()]


def refused(run, code, *words):
    """The command fails with this code, changes no file, and does not offer --force."""
    before = everything()
    result = run(*words)
    assert (result.exit_code, f"[{code}]" in result.stderr) == (1, True), result.stderr
    assert "--force" not in result.stderr and "--allow-illegal" not in result.stderr
    assert before.items() <= everything().items()


def test_a_folder_converted_onto_itself_loses_no_design(run):
    save("mine/Tinker T-1.yaml", variant("T-2"))
    save("mine/Tinker T-2.yaml", variant("T-3"))
    refused(run, "output-is-input", "convert", "mine", "--to", "yaml", "-o", "mine", "--force", "-j", 1)
    assert {row["name"] for row in mechforge.validate("mine")} == {"Tinker T-2", "Tinker T-3"}


def test_a_design_may_replace_its_own_file_and_a_roster_its_own(run):
    design = save("Tinker T-1.yaml", variant("T-1"))
    assert "file-exists" in run("convert", design, "--to", "yaml", "-o", ".").stderr
    assert run("convert", design, "--to", "yaml", "-o", ".", "--force").exit_code == 0
    assert "tons: 20" in design.read_text()
    roster = save("lance.yaml", ROSTER)
    assert run("convert", roster, "--to", "yaml", "-o", roster, "--force").exit_code == 0
    assert "format: 1" in roster.read_text()


@pytest.mark.parametrize("others", [0, 100], ids=["here", "in a worker"])
def test_a_base_is_an_input(run, others):
    save("out/Tinker T-2.yaml", variant("Base"))
    save("in/z.yaml", variant("T-2", "../out/Tinker T-2.yaml"))
    for number in range(others):
        save(f"in/{number}.mtf", "not a design")
    result = run("convert", "in", "--to", "yaml", "-o", "out", "--force", "-j", 2)
    assert "output-is-input" in result.stderr
    assert Path("out/Tinker T-2.yaml").read_text() == variant("Base")


def test_a_design_that_is_only_in_the_library_is_no_input(run):
    old = save("mine/Tinker T-1.yaml", variant("T-1"))
    words = ("new", "Tinker T-1", "-o", "mine", "--force", "--library", "mine", "--from")
    refused(run, "output-is-input", *words, "Tinker T-1")
    assert run(*words, "Atlas AS7-D").exit_code == 0
    assert "tons: 100" in old.read_text()


def test_a_design_named_by_a_roster_is_an_input(run):
    run("convert", "Locust LCT-1V", "--to", "mtf", "-o", "Wasp WSP-1A.mtf")
    save("lance.yaml", ROSTER + "  - Wasp WSP-1A.mtf\n")
    refused(run, "output-is-input", "convert", "lance.yaml", "--to", "mtf", "-o", ".", "--force")


def test_one_roster_never_replaces_another_that_is_being_converted(run):
    save("first.yaml", ROSTER)
    save("Lance.yaml", ROSTER.replace("Lance", "Other"))
    refused(
        run, "output-is-input", "convert", "first.yaml", "Lance.yaml", "--to", "yaml", "-o", ".", "--force"
    )


def test_a_force_never_replaces_the_collection_that_it_is_picked_from():
    shelf = save("shelf.yaml", ROSTER)
    with pytest.raises(InputError, match="output-is-input"):
        mechforge.force(pv=20, units=1, collection=shelf, output=shelf, overwrite=True)
    assert shelf.read_text() == ROSTER


def test_a_card_never_replaces_its_picture(run):
    from PIL import Image

    Image.new("RGB", (4, 4)).save("wasp.png")
    save("lance.yaml", "units:\n  - {design: Wasp WSP-1A, picture: wasp.png}\n")
    refused(
        run, "output-is-input", "print", "lance.yaml", "--sheet", "card", "--no-reference", "-o", "wasp.png"
    )


def test_a_replay_never_replaces_its_log_or_another(run):
    run(*DUEL, "--log", "g.jsonl")
    log = save("g.txt", Path("g.jsonl").read_text(encoding="utf-8"))
    refused(run, "output-is-input", "replay", log, "-o", log)
    refused(run, "output-of-another-kind", "replay", "g.jsonl", "-o", log)
    assert run(*DUEL, "--log", "g.jsonl").exit_code == 0


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("x.yaml", variant("T-1"), ("force", "--seed", 1, "--force", "-o")),
        ("x.yaml", variant("T-1"), ("scenario", "--game", "alpha-strike", "--force", "-o")),
        ("x.yaml", variant("T-1"), ("convert", "Sledge Lance", "--to", "yaml", "--force", "-o")),
        ("x.yaml", ROSTER, ("new", "Tinker", "--force", "-o")),
        ("x.yaml", SCENARIO, ("convert", "Wasp WSP-1A", "--to", "yaml", "--force", "-o")),
        ("x.yaml", "size: [3, 3]\n", ("new", "Tinker", "-o")),
        (
            "x.csv",
            "Design\nWasp WSP-1A\n",
            ("convert", "Wasp WSP-1A", "--to", "alpha-strike", "--force", "-o"),
        ),
        ("x.csv", "Design\nWasp WSP-1A\n", ("tables", "battleforce2_skills", "--force", "-o")),
        ("x.json", '{"mine": 1}', (*DUEL, "--log")),
        ("theme.html", "<style></style>", (*DUEL, "--report")),
        ("theme.html", "<style></style>", ("print", "Wasp WSP-1A", "-o")),
        ("theme.html", "<style></style>", ("rate", "Wasp WSP-1A", "--report")),
    ],
)
def test_a_file_of_another_kind_is_never_replaced(run, name, text, words):
    refused(run, "output-of-another-kind", *words, save(name, text))


def test_build_leaves_a_roster_that_has_the_name_of_one_of_its_files(run):
    save("out/acs.csv", "Design\nAtlas AS7-D\n")
    refused(run, "output-of-another-kind", "build", "Wasp WSP-1A", "-o", "out")
    assert names_in("out") == ["acs.csv"]


def test_a_file_is_told_in_any_encoding_and_our_own_copies_may_be_renewed(run):
    Path("x.yaml").write_text(ROSTER, encoding="utf-16")
    assert kind_held(Path("x.yaml")) == "roster"
    for words in (
        ("tables", "-o", "t"),
        ("templates", "-o", "t"),
        ("tables", "battleforce2_skills", "-o", "a.csv"),
    ):
        assert [run(*words, "--force").exit_code for _ in range(2)] == [0, 0]


@needs_links
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_known_through_a_link(run, link):
    link(save("mine.yaml", variant("T-1")), "sheet.html")
    refused(run, "output-is-input", "print", "mine.yaml", "-o", "sheet.html")


@needs_links
def test_a_link_is_of_the_kind_that_it_leads_to(run):
    Path("sheet.html").symlink_to(save("mine.yaml", variant("T-1")))
    refused(run, "output-of-another-kind", "print", "Wasp WSP-1A", "-o", "sheet.html")


@needs_links
def test_two_names_for_one_file_do_not_take_two_results():
    Path("B.txt").symlink_to("a.txt")
    with keeping_inputs():
        write_output(Path("a.txt"), "first", "document")
        with pytest.raises(InputError, match="output-twice"):
            write_output(Path("B.txt"), "second", "document")
    assert Path("a.txt").read_text() == "first"


def test_names_that_some_disks_cannot_tell_apart_get_two_files(run):
    for number, model in enumerate(("\u00c9", "E\u0301", "\u00e9")):
        save(f"in/{number}.yaml", variant(model))
    run("convert", "in", "--to", "mtf", "-o", "out")
    assert sorted(path.stem[-3:] for path in Path("out").iterdir() if "(" in path.stem) == ["(2)", "(3)"]


ONE_RESULT = [
    (("convert", "Wasp WSP-1A", "--to", "mtf", "-o"), "x.mtf", "chassis:Wasp"),
    (("convert", "Wasp WSP-1A", "--to", "yaml", "-o"), "x.YML", "chassis: Wasp"),
    (("convert", "lance.yaml", "--to", "mtf", "-o"), "x.mtf", "chassis:Wasp"),
    (("convert", "lance.yaml", "--to", "mul", "-o"), "x.mul", "<entity"),
    (("convert", "lance.yaml", "--to", "alpha-strike", "--format", "csv", "-o"), "x.csv", "Wasp WSP-1A"),
    (("new", "Tinker T-1", "-o"), "x.yaml", "chassis: Tinker"),
    (("force", "--seed", 1, "-o"), "x.yaml", "format: 1"),
    (("scenario", "--game", "alpha-strike", "--seed", 1, "-o"), "x.yaml", "attacker:"),
    (("print", "Wasp WSP-1A", "--format", "html", "-o"), "x.html", "</html>"),
    (("tables", "battleforce2_skills", "-o"), "x.csv", "# format: 1"),
    (("templates", "card.xml", "-o"), "x.xml", "</"),
    ((*DUEL, "--log"), "x.jsonl", "mechforge log"),
    ((*DUEL, "--report"), "x.html", "</html>"),
]


@pytest.mark.parametrize(("words", "name", "expected"), ONE_RESULT)
def test_a_dash_prints_just_what_a_file_would_hold(run, words, name, expected):
    save("lance.yaml", ROSTER)
    printed = run(*words, "-")
    assert (printed.exit_code, names_in(".")) == (0, ["lance.yaml"])
    assert expected in printed.stdout
    assert run(*words, name).exit_code == 0
    assert Path(name).read_text(encoding="utf-8").strip() == printed.stdout.strip()


def test_a_pdf_and_a_replay_go_to_standard_output(run):
    pdf = run("print", "Wasp WSP-1A", "-o", "-").stdout_bytes
    assert pdf.startswith(b"%PDF") and pdf.rstrip().endswith(b"%%EOF")
    run(*DUEL, "--log", "g.jsonl")
    assert run("replay", "g.jsonl", "-o", "-").stdout == run("replay", "g.jsonl").stdout
    assert names_in(".") == ["g.jsonl"]


def test_the_ending_gives_the_format_of_saved_figures(run):
    run("convert", "Wasp WSP-1A", "--to", "alpha-strike", "-o", "wasp.json")
    assert json.loads(Path("wasp.json").read_text())[0]["size"] == 1


@pytest.mark.parametrize("output", ["-", "x.mtf"])
@pytest.mark.parametrize(
    "words",
    [
        ("convert", "Wasp WSP-1A", "Atlas AS7-D", "--to", "mtf"),
        ("convert", "Sledge Lance", "--to", "mtf"),
        ("convert", "Sledge Lance", "Tongs Lance", "--to", "yaml"),
        ("build", "Wasp WSP-1A"),
        ("tables",),
        ("templates",),
    ],
)
def test_several_results_cannot_go_into_one_file(run, words, output):
    result = run(*words, "-o", output)
    assert (result.exit_code, result.stdout, names_in(".")) == (2, "", [])
    assert "give a folder" in result.stderr


def test_the_name_of_a_file_is_never_taken_for_a_folder(run):
    assert run("new", "Tinker", "-o", "x.mtf").exit_code == 2
    assert run("convert", "Wasp WSP-1A", "--to", "yaml", "-o", "x.mtf").exit_code == 2
    assert run("convert", "Wasp WSP-1A", "--to", "mtf", "-o", "v1.2").exit_code == 0
    assert list(everything()) == [Path("v1.2/Wasp WSP-1A.mtf")]
