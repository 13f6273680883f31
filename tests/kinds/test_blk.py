"""The .blk syntax and the YAML form of it, which all kinds share. The files here are ProtoMechs'."""

import random
from decimal import Decimal

import pytest

from mechforge.app.validate import design_verdict
from mechforge.core.diagnostic import Place
from mechforge.core.working import Working
from mechforge.formats.blk import read_blk, write_blk
from mechforge.formats.unit_file import item_line
from mechforge.kinds.registry import kind_of
from mechforge.library.export import export
from mechforge.library.settings import Settings
from tests.kinds.protomech.builder import blk, checked, codes, read

SETTINGS = Settings()
TEXT = blk()
YAML = """\
format: 1
kind: protomech
chassis: Tester
model: 2
tech: clan
tons: 5
walk: 6
armor: {head: 3, torso: 7, RA: 2, left arm: 2, legs: 4, main_gun: 3}
equipment:
  body: [SRM 2 Ammo (10)]
  torso: [SRM 2]
  main_gun: Heavy Small Laser
"""


def value(result):
    return design_verdict(result, SETTINGS).row["bv2"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "  \n\n\t# a comment\n "),
        TEXT.replace("armor>", "Armor>").replace("cruiseMP", "CRUISEMP"),
        TEXT.replace("</year>", "</yaer"),
        TEXT.replace("</year>\n", ""),
        TEXT + "<tonnage>\n9\n</tonnage>\n",
        TEXT + "<history>\n<p>\nOld.\n</p>\n<p>More.</p>\n</history>\nand more\n",
        TEXT.replace("<cruiseMP>\n6\n</cruiseMP>", "<cruiseMP>6</cruiseMP>"),
        TEXT.replace("5.0", "5,0").replace("ProtoMek", "ProtoMech"),
        TEXT.rstrip(),
    ],
)
def test_a_file_as_it_is_really_saved(text):
    result = read(text)
    assert (result.name, value(result), result.diagnostics) == ("Tester 2", 154, ())


def test_a_file_cut_short_anywhere_gets_an_error_with_a_line():
    lines = TEXT.splitlines(keepends=True)
    for count in range(len(lines)):
        result = read("".join(lines[:count]))
        assert (result.valid, result.diagnostics[0].line) == (False, max(1, count)), count


@pytest.mark.parametrize(
    ("text", "code", "excerpt"),
    [
        (blk(cruiseMP="six"), "bad-number", "six"),
        (blk(cruiseMP="-1"), "bad-number", "-1"),
        (blk(tonnage="5.5"), "bad-number", "5.5"),
        (blk(tonnage="9" * 5000), "bad-number", "9" * 200),
        (blk(year="soon"), "bad-number", "soon"),
        (blk(cruiseMP=[]), "missing-value", "<cruiseMP>"),
        (blk(motion_type="Bipd"), "unknown-component", "Bipd"),
        (blk(torso=["CLMG"] * 501), "bad-number", "CLMG"),
        (TEXT.replace("<Torso Equipment>\n", ""), "bad-blk", "</Torso Equipment>"),
        (TEXT + "<Torso Equipment>\nCLMG\n</Torso Equipment>\n", "repeated-block", "<Torso Equipment>"),
        (TEXT + "CLMG\n", "stray-text", "CLMG"),
        ("chassis:Atlas\n", "bad-blk", "chassis:Atlas"),
    ],
    ids=lambda each: each[:20],
)
def test_a_mistake_is_shown_on_its_line(text, code, excerpt):
    (found,) = read(text).diagnostics
    assert (found.code, found.excerpt) == (code, excerpt)


@pytest.mark.parametrize(
    ("unit_type", "words"),
    [
        ("SupportTank", "a support vehicle"),
        ("Dropship", "a spacecraft"),
        ("GunEmplacement", "a building"),
        ("Zeppelin", "of the type `Zeppelin`"),
    ],
)
def test_a_kind_that_is_not_read_gets_one_plain_message(unit_type, words):
    (found,) = checked(UnitType=unit_type).diagnostics
    assert (found.code, found.line) == ("kind-not-read", 2)
    assert f"`Tester 2` is {words}" in found.message


@pytest.mark.parametrize(
    ("stated", "tech", "mixed", "level"),
    [
        ("IS Level 1", "Inner Sphere", False, 1),
        ("Clan", "Clan", False, 2),
        ("Mixed (Clan Chassis) Experimental", "Clan", True, 4),
        ("IS Level 5", "Inner Sphere", False, 4),
    ],
)
def test_tech_and_level(stated, tech, mixed, level):
    design = checked(type=stated).design
    assert (design.tech, design.mixed, design.level) == (tech, mixed, level)


@pytest.mark.parametrize(
    ("text", "name", "marks", "shots", "size"),
    [
        ("BA-SRM2 Ammo:Body:Shots2#", "BA-SRM2 Ammo", {"BODY"}, 2, None),
        ("(R) Medium Laser(ST):OMNI", "Medium Laser", {"R", "ST", "OMNI"}, None, None),
        ("Cargo:SIZE:2.5", "Cargo", set(), None, Decimal("2.5")),
        ("Clan Ammo SRM-2 (10)", "Clan Ammo SRM-2", set(), 10, None),
        ("CommsGear:7", "CommsGear:7", set(), None, None),
        ("SRM 2 (OS)", "SRM 2 (OS)", set(), None, None),
    ],
)
def test_an_items_marks(text, name, marks, shots, size):
    assert item_line(text, Place()) == (name, Place(), marks, shots, size)


def mutated(text, dice):
    lines = text.splitlines()
    odd = [
        "",
        "<",
        "</",
        "<>",
        "0",
        "-1",
        "9999",
        "1e9",
        "²",
        "\x01",
        "[",
        "{a: [",
        "x0",
        "Hatchet",
        "(R)",
        "~",
        ":SIZE:",
        "ISMGA",
    ]
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(lines))
        line = lines[at]
        cut = dice.randint(0, len(line))
        lines[at : at + 1] = dice.choice(
            [
                [],
                [line, line],
                [dice.choice(lines)],
                [dice.choice(odd)],
                [line[:cut] + dice.choice(odd)],
                [line[cut:]],
            ]
        )
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "name", "count"), [(TEXT, "a.blk", 1000), (YAML, "a.yaml", 150)], ids=["blk", "yaml"]
)
def test_a_mutated_file_gets_figures_or_an_error_with_a_line(text, name, count):
    dice = random.Random(15)
    for _ in range(count):
        changed = mutated(text, dice)
        result = read(changed, name)
        assert result.valid or any(found.line for found in result.diagnostics), changed
        if design := result.design:
            kind = kind_of(design)
            assert kind.battle_value(design, Working()) >= 0, changed
            assert kind.card(design, SETTINGS.ruleset, Working()).pv >= 1, changed
            assert kind.element(design, SETTINGS.ruleset, Working()).points >= 0.5, changed


def test_the_yaml_form_reads_to_the_same_value():
    result = read(YAML, "a.yaml")
    assert (result.name, value(result), result.diagnostics) == ("Tester 2", 154, ())


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "advice"),
    [
        ("walk", "wlak", "bad-statistic", 7, "`walk`"),
        ("torso: [", "turret: [", "bad-statistic", 11, "main_gun"),
        ("walk: 6", "walk: [6]", "bad-statistic", 7, "one word"),
        ("walk: 6", "walk: six", "bad-number", 7, "whole number"),
        ("walk: 6\n", "", "missing-value", 3, "add it"),
        ("format: 1", "format: 2", "bad-statistic", 1, "upgrade"),
        ("protomech", "protomeck", "kind-not-read", 2, "`protomech`"),
        ("tons: 5", "tons: 5\nbody: tripod", "bad-statistic", 7, "glider"),
        ("[SRM 2]", "[SRM 2, Heavy Smal Laser]", "unit-unknown-item", 11, "`Heavy Small Laser`"),
    ],
)
def test_a_mistake_in_yaml_has_its_line_and_remedy(old, new, code, line, advice):
    (found,) = read(YAML.replace(old, new), "a.yaml").diagnostics
    assert (found.code, found.line) == (code, line)
    assert advice in found.help


def test_a_design_survives_yaml_and_then_blk():
    jets = ["ProtomechJumpJet"] * 3
    first = checked(
        body=["Clan Ammo SRM-2 (10)", *jets],
        torso=["(R) CLSRM2"],
        quirks=["low_profile"],
        history=["Old: 'x' # 1"],
    )
    as_yaml = export(first, SETTINGS, form="yaml").text
    assert "Jump Jet x3" in as_yaml
    last = read(export(read(as_yaml, "a.yaml"), SETTINGS, form="blk").text)
    assert (last.design.identity, value(last)) == (first.design.identity, value(first))
    assert [(each.label, each.shots) for each in last.design.mounts] == [
        (each.label, each.shots) for each in first.design.mounts
    ]


def test_blocks_that_yaml_leaves_out_are_named():
    exported = export(checked(engine_type=0), SETTINGS, form="yaml")
    assert codes(exported) == ["blocks-left-out"]
    assert "<engine_type>" in exported.diagnostics[0].message


def test_a_value_that_looks_like_a_tag_stays_in_its_block():
    text = write_blk({"notes": ["</notes>", "<tonnage>", "# one"], "tonnage": ["5"]})
    unit = read_blk(text, "a.blk")
    assert (unit.whole("tonnage"), len(unit.lines("notes"))) == (5, 3)
