"""Damaged and oversized files get a message and never a traceback."""

import json
import random
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.app.convert import convert_design
from mechforge.app.validate import design_verdict
from mechforge.forces.registry import ScaleOptions
from mechforge.formats.design_file import DesignFile
from mechforge.library.export import export
from mechforge.library.settings import Settings
from tests.designs.builder import BARE, RULESET, faults, load
from tests.designs.foreign_files import MTF, SSW, YAML
from tests.designs.test_yaml_designs import OMNI

LENIENT = Settings(allow_illegal=True)
SPLICES = [
    "",
    "0",
    "-1",
    "999",
    "1e9",
    "\u00b2",
    ":",
    "|",
    "\t",
    "\n",
    "[",
    "{",
    '"',
    "&a",
    "*a",
    "<",
    "(R)",
    "\0",
    "\u202e",
    "x99",
]


def use_in_every_way(results):
    assert results
    for result in results:
        assert result.valid or result.diagnostics
        json.dumps(design_verdict(result, LENIENT).row)
        for scale in ("alpha-strike", "battleforce2"):
            convert_design(result, LENIENT, scale=scale, options=ScaleOptions(explain=True))
        for form in ("yaml", "mtf"):
            export(result, LENIENT, form=form)


def mutated(text, dice):
    lines = text.split("\n")
    for _ in range(dice.randint(1, 3)):
        number = dice.randrange(len(lines))
        line = lines[number]
        cut = dice.randint(0, len(line))
        spliced = line[:cut] + dice.choice(SPLICES) + line[cut + dice.randint(0, 4) :]
        lines[number] = dice.choice(["", dice.choice(lines), f"{line}\n{line}", spliced, spliced, spliced])
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("name", "text"), [("a.yaml", YAML), ("o.yaml", OMNI), ("a.mtf", MTF), ("a.ssw", SSW)], ids=range(4)
)
def test_seeded_mutations(tmp_path, name, text):
    dice = random.Random(name)
    for _ in range(150):
        use_in_every_way(load(tmp_path, name, mutated(text, dice)))


@given(
    st.binary(max_size=200) | st.text(max_size=200), st.sampled_from(["a.yaml", "a.mtf", "a.ssw", "a.zip"])
)
def test_arbitrary_content(tmp_path, content, name):
    use_in_every_way(load(tmp_path, name, content))


WORDS = st.sampled_from(
    [item.name for item in RULESET.catalogue] + ["XL", "clan", "quad", "max", "lam", "double"]
)
KEYS = st.sampled_from(["LT", "RA", "HD", "FLL", "anywhere", "tons", "item", "split", "count", "equipment"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 210) | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(sorted(DesignFile.model_fields)), VALUES, max_size=3))
def test_any_value_under_any_key(tmp_path, changes):
    use_in_every_way(load(tmp_path, "a.yaml", json.dumps(BARE | changes)))


@given(
    st.dictionaries(st.sampled_from(["HD", "CT", "LT", "RA", "LL"]), st.lists(WORDS, max_size=6)),
    st.integers(2, 40),
    st.sampled_from(["equipment", "slots"]),
)
def test_any_equipment_on_any_weight(tmp_path, items, fives, key):
    use_in_every_way(load(tmp_path, "a.yaml", json.dumps(BARE | {"tons": 5 * fives, "walk": 2, key: items})))


LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12)
)
ENTITIES = '<!DOCTYPE mech [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>\n<mech name="&b;"/>'


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.yaml", LAUGHS, "yaml-limit"),
        ("a.yaml", "a: " + "[" * 5000, "yaml-limit"),
        ("a.yaml", "a: &a 1\nb: [" + "*a, " * 1001 + "]", "yaml-limit"),
        ("a.yaml", "a: &a [*a]", "yaml-syntax"),
        ("a.yaml", "", "yaml-syntax"),
        ("a.yaml", "#" * 250_001, "file-too-large"),
        ("a.mtf", "#" * 2_000_001, "file-too-large"),
        ("a.mtf", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"x" * 99, "file-unreadable"),
        ("a.ssw", ENTITIES, "xml-limit"),
        ("a.ssw", "<a>" * 41, "xml-limit"),
        ("a.zip", "not an archive", "file-unreadable"),
        ("a.hmp", "<UnitType>", "unknown-format"),
    ],
    ids=range(12),
)
def test_limits(tmp_path, name, content, code):
    [result] = load(tmp_path, name, content)
    assert faults(result) == [code]


def test_an_archive_is_refused_by_what_it_would_unpack_to(tmp_path, run, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.mtf", b" " * 3_000_000)
        archive.writestr("good.mtf", MTF)
    big, good = json.loads(run("validate", tmp_path / "a.zip", "--format", "json").stdout)
    assert (big["diagnostics"][0]["code"], good["valid"]) == ("file-too-large", True)
    monkeypatch.setattr("mechforge.formats.archive.LARGEST_ARCHIVE", 3_000_000)
    assert "archive-too-large" in run("validate", tmp_path / "a.zip").stdout


def test_names_never_lead_out_of_the_output_folder(tmp_path, run):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number, chassis in enumerate(["../../out", "C:\\out", "/out", "CON", ".."]):
            archive.writestr(f"../{number}.mtf", MTF.replace("Anvilback", chassis).replace("ANV-1", ""))
    folder = tmp_path / "deep" / "er"
    assert run("convert", tmp_path / "a.zip", "--to", "yaml", "-o", folder).exit_code == 0
    written = {path.relative_to(folder).as_posix() for path in tmp_path.rglob("*.yaml")}
    assert written == {"out.yaml", "C out.yaml", "out (2).yaml", "CON_.yaml", "unnamed.yaml"}


def test_a_name_stays_text_in_the_terminal_and_in_a_spreadsheet(tmp_path, run):
    (tmp_path / "a.mtf").write_text(MTF.replace("Anvilback", "=1+1\x1b[2J"))
    assert "\x1b" not in run("validate", tmp_path).stdout
    assert ",'=1+1" in run("validate", tmp_path, "--format", "csv").stdout
