import contextlib
import csv
import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.core.diagnostic import InputError
from mechforge.core.location import CT, FRL, LA, RL, RT
from mechforge.forces.registry import SCALES, ForceAtScale
from mechforge.forces.rows import roster_rows
from mechforge.formats.detect import is_roster
from mechforge.library.settings import Settings
from mechforge.units.force import Pilot
from tests.forces.rosters import (
    ATLAS,
    COMPANY_CSV,
    GRIFFIN,
    LOCUST,
    PUBLISHED,
    RULES,
    TANK,
    codes,
    converted,
    design,
    force,
    load,
    outline,
    put,
    roster_file,
    ssw_mech,
)

ROWS = list(csv.reader(io.StringIO(COMPANY_CSV)))
HEADER, BODY = COMPANY_CSV.split("\n", 1)
ONCE_ONLY = [
    ROWS[0],
    *(
        [cell * (n == 1) for cell in row[:1]] + [row[1] * (n % 4 == 1), *row[2:]]
        for n, row in enumerate(ROWS)
        if n
    ),
]


VIEWS = [*SCALES, "roster"]


def rows(roster, view):
    if view == "roster":
        return roster_rows(roster, RULES)
    return ForceAtScale(roster, RULES, SCALES[view]).rows()


def as_csv(table):
    return "".join(",".join(row) + "\n" for row in table)


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def refusal(folder, name, content):
    with pytest.raises(InputError) as caught:
        load(put(folder, name, content))
    found = caught.value.diagnostics[0]
    assert found.help
    return found.code, found.line


@pytest.mark.parametrize("scale", VIEWS)
def test_the_sample_company_is_the_same_in_yaml_and_csv(tmp_path, scale):
    def figures(roster):
        return [row | {"source": "", "diagnostics": []} for row in rows(roster, scale)]

    assert figures(load(put(tmp_path, "company.csv", COMPANY_CSV))) == figures(load("Anvil Company"))


@pytest.mark.parametrize(
    "content",
    [
        COMPANY_CSV.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        COMPANY_CSV.replace(",", "\t").encode("utf-16"),
        "sep=|\n" + COMPANY_CSV.replace(",", "|"),
        "Our roster, 3025,,,,\n,,,,,\n"
        + COMPANY_CSV.replace("\nAnvil Company,Fire", "\n\n,,,,,\nAnvil Company,Fire"),
        " COMPANY , lance name,'Mech,MechWarrior,Gunnery Skill,Piloting (1-8)\n" + BODY.replace(",", " , "),
        "Company,Lance,Unit,Pilot,G/P\n" + BODY.replace(",3,4", ",3/4").replace(",4,5", ",4/5"),
        COMPANY_CSV.replace(",4,5", ",4.0,5.00") + "Total,,12,,,\n" + HEADER,
        COMPANY_CSV.replace(",3,4", ",3E+00,4+") + ",,,,,\n" * 60_000,
        as_csv(ONCE_ONLY),
        as_csv([row[::-1] for row in ROWS]),
        as_csv(
            [[*ROWS[0][:2], "Chassis", "Variant", *ROWS[0][3:]]]
            + [[*r[:2], *r[2].rsplit(" ", 1), *r[3:]] for r in ROWS[1:]]
        ),
    ],
    ids=[
        "semicolons",
        "utf-16",
        "sep",
        "title",
        "headings",
        "skills",
        "totals",
        "padded",
        "merged",
        "reversed",
        "chassis",
    ],
)
def test_a_csv_as_people_save_it(tmp_path, content):
    roster = load(put(tmp_path, "company.csv", content))
    assert (outline(roster), roster.diagnostics) == (outline(load("Anvil Company")), ())


def test_a_workbook_with_a_title_merged_cells_and_other_sheets(tmp_path):
    table = [[int(cell) if cell.isdecimal() else cell or None for cell in row] for row in ONCE_ONLY]
    roster = load(
        put(tmp_path, "company.xlsx", workbook(Notes=[["Pay day"]], Roster=[["Our roster"], [], *table]))
    )
    assert outline(roster) == outline(load("Anvil Company"))
    assert codes(roster.diagnostics) == ["roster-passed-over"]


def test_a_name_with_a_variant_beside_it_is_the_design(tmp_path):
    roster = load(put(tmp_path, "a.csv", "Name,Variant\nAtlas,AS7-D\nAtlas AS7-D,AS7-D\n"))
    assert ([unit.name for unit in roster.units], roster.diagnostics) == ([ATLAS, ATLAS], ())


def test_legacy_accents_and_unread_columns(tmp_path):
    roster = load(put(tmp_path, "a.csv", f"Design,Pilot,Gunery,Paint\n{ATLAS},Zoë,3,red\n".encode("cp1252")))
    assert roster.units[0].pilot == Pilot("Zoë")
    assert [(found.code, found.help) for found in roster.diagnostics] == [
        ("column-unread", "did you mean `gunnery`?"),
        ("roster-passed-over", ""),
        ("not-unicode", "if its letters are wrong, save it as UTF-8"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", f"{ATLAS},3,4\n", ("not-a-roster", 1)),
        ("a.csv", "Design,Gunnery\n", ("not-a-roster", 1)),
        ("a.csv", f"Design,Gunnery\n{ATLAS},4\n{ATLAS},good\n", ("bad-value", 3)),
        ("a.csv", f"Design,Pilot\n{ATLAS},Kell, Ada\n", ("csv-syntax", 2)),
        ("a.csv", f'Design,Pilot\n{ATLAS},"Ada\n{ATLAS},Bo\n', ("csv-syntax", 2)),
        ("a.csv", f"Design,Pilot\n{ATLAS},Ada\n,Bo\n", ("row-without-design", 3)),
        ("a.xlsx", workbook(A=[["Design", "Skills"], [ATLAS, datetime.date(2025, 3, 4)]]), ("bad-value", 2)),
        ("a.xlsx", b"PK\3\4 broken", ("file-unreadable", None)),
        ("a.csv", "Design\n" + "x\n" * 50_000, ("sheet-too-long", None)),
        ("a.yaml", f"name: A\nunit:\n  - {ATLAS}\n", ("unknown-key", 2)),
        ("a.xls", b"old", ("file-unreadable", None)),
        ("a.yaml", f"units:\n  - design: {ATLAS}\n    gunery: 3\n", ("unknown-key", 3)),
        ("a.yaml", f"units:\n  - {ATLAS}\n  - {{design: {ATLAS}, gunnery: 9}}\n", ("bad-value", 3)),
        ("a.yaml", "units:\n  - {pilot: Ada}\n", ("bad-value", 2)),
        (
            "a.yaml",
            "units:\n  - name: X\n    card: {size: 1, move: fast, armor: 1, structure: 1}\n",
            ("bad-value", 3),
        ),
        ("a.yaml", "format: 2\nunits: [x]\n", ("newer-format", 1)),
        ("a.yaml", "units: []\n", ("not-a-roster", 1)),
        ("a.yaml", "units:\n" + "  - {design: x, count: 1000}\n" * 21, ("roster-too-large", 1)),
        ("a.mul", "<unit>\n<entity>\n</unit>", ("xml-syntax", 3)),
        ("a.mul", '<unit>\n<entity chassis="Atlas"><pilot gunnery="x"/></entity></unit>', ("bad-value", 2)),
        ("a.mul", "<mech/>", ("not-a-roster", 1)),
        ("a.force", "<unit/>", ("not-a-roster", 1)),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_bad_roster_is_refused_with_its_line_and_a_remedy(tmp_path, name, content, expected):
    assert refusal(tmp_path, name, content) == expected


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 50_000_001)
    assert refusal(tmp_path, "a.xlsx", data.getvalue()) == ("file-too-large", None)


def test_rosters_are_told_from_designs_and_scenarios(tmp_path):
    assert is_roster(str(put(tmp_path, "a.yaml", "name: A\r\nUnits:\r\n- x".encode("utf-16"))))
    assert not is_roster(str(put(tmp_path, "b.yaml", design(notes="Many units: all lost"))))
    assert not is_roster(str(put(tmp_path, "c.yaml", "attacker:\n  units: [x]\n")))
    assert [is_roster(name) for name in ("anvil company", ATLAS, str(tmp_path), "x" * 5000, "\0")] == [
        True
    ] + [False] * 4


def test_r19_a_design_a_loadout_and_a_typed_in_card_make_three_cards(tmp_path, run):
    put(tmp_path, "mechs/own.yaml", design())
    put(tmp_path, "mechs/omni.ssw", ssw_mech(("Prime", "Medium Laser"), ("A", "Small Laser")))
    path = roster_file(tmp_path, units=["mechs\\own.yaml", {"design": "mechs/omni.ssw", "model": "a"}, TANK])
    cards = converted(run, path, "alpha-strike")
    assert [(card["name"], card["type"]) for card in cards] == [
        ("Tester T-1", "BM"),
        ("Skitter SK-1 A", "BM"),
        ("Field Tank", "CV"),
    ]
    assert (cards[2]["move"], cards[2]["tmm"], cards[2]["long"], cards[2]["pv"]) == ('8"t', 1, "1", 30)
    (found,) = force(tmp_path, units=["mechs/omni.ssw"]).diagnostics
    assert (found.code, found.help) == ("ambiguous-design", "add `model:` and one of SK-1 Prime or SK-1 A")


def test_a_typed_in_mech_card_is_priced_as_the_official_one(tmp_path):
    card = {"size": 1, "move": "16", "armor": 2, "structure": 2, "damage": "1/1/-"}
    assert force(tmp_path, units=[{"name": LOCUST, "card": card}]).units[0].card.pv == 18
    assert codes(force(tmp_path, units=[{"name": "Car", "card": card | {"type": "sv"}}]).diagnostics) == [
        "pv-estimated"
    ]


def mul(folder, *entities, settings=None):
    path = put(folder, "list.mul", "<?xml version='1.0'?>\n<unit>\n" + "\n".join(entities) + "\n</unit>")
    return load(path, settings or Settings())


def entity(name, inside="", attributes='type="Biped"'):
    chassis, _, model = name.rpartition(" ")
    return f'<entity chassis="{chassis}" model="{model}" {attributes}>{inside}</entity>'


def test_r13_damage_saved_in_a_unit_list(tmp_path):
    put(tmp_path, "designs/guillotine.yaml", PUBLISHED["Guillotine GLT-5M"])
    damage = """<pilot name="Unnamed" gunnery="3" piloting="4" hits="2"/> Slots count from one.
        <location index="1"><armor points="5" type="Rear"/>
          <slot index="1" type="System" isHit="true"/></location>
        <location index="2"><armor points="3"/><slot index="9" type="IS Ammo SRM-6" shots="13"/></location>
        <location index="5"><armor points="Destroyed"/><armor points="4" type="Internal"/></location>
        <location index="6" isDestroyed="true"/>"""
    roster = mul(
        tmp_path, entity("Guillotine GLT-5M", damage), settings=Settings(libraries=(tmp_path / "designs",))
    )
    (unit,) = roster.units
    assert (unit.pilot, roster.diagnostics) == (Pilot("", 3, 4, hits=2), ())
    assert (unit.damage.destroyed, unit.damage.slots_hit) == ({RL}, {(CT, 0)})
    assert (unit.damage.armor, unit.damage.rear_armor) == ({RT: 22 - 3, LA: 20, RL: 22}, {CT: 12 - 5})
    assert unit.damage.structure == {LA: 11 - 4, RL: 15}
    (((location, index), shots),) = unit.damage.shots_left.items()
    assert (location, unit.mech.slots[location][index].item.name, shots) == (RT, "SRM 6 Ammo", 13)


def test_a_full_bin_is_no_damage_and_damage_that_cannot_fit_is_named(tmp_path):
    full = '<location index="1"><slot index="12" type="IS Ammo MG - Full" shots="200"/></location>'
    odd = '<location index="0"><armor points="30"/><slot index="4" type="PPC" isHit="true"/></location>'
    whole, misfit = mul(tmp_path, entity(LOCUST, full), entity(LOCUST, odd)).units
    assert (whole.damage, whole.diagnostics, codes(misfit.diagnostics)) == (None, (), ["damage-misfit"] * 2)


def test_a_quads_front_legs_stand_for_arms(tmp_path):
    put(tmp_path, "quad.yaml", design(body="quad"))
    (unit,) = force(tmp_path, units=[{"design": "quad.yaml", "damage": {"destroyed": ["RA"]}}]).units
    assert unit.damage.destroyed == {FRL}


def test_r14_a_unit_list_keeps_its_formations_and_names_what_it_cannot_convert(tmp_path, run):
    def under(lance):
        return f'<Force force="Greycoats|0||Echo Company|1||Foxtrot Lance|{lance}||"/>'

    crew = (
        '<crew advantages="sniper::weapon_specialist PPC"><crewMember name="Bo &amp; Co" gunnery="2"/></crew>'
    )
    roster = mul(
        tmp_path,
        entity(GRIFFIN, under(2) + crew, 'commander="true"'),
        entity("Griffin GRF-1X", under(3)),
        entity("Rhino ", under(2), 'type="Tracked"'),
    )
    assert [(f.name, [u.name for u in f.units]) for f in roster.top.walk()] == [
        ("Greycoats", []),
        ("Echo Company", []),
        ("Foxtrot Lance", [GRIFFIN, "Rhino"]),
        ("Foxtrot Lance", ["Griffin GRF-1X"]),
    ]
    assert roster.units[0].pilot == Pilot("Bo & Co", 2, 3, abilities=("sniper", "weapon_specialist PPC"))
    assert [(found.code, found.line) for found in roster.diagnostics] == [
        ("not-a-mech", 5),
        ("unknown-design", 4),
    ]
    found = converted(run, tmp_path / "list.mul", "alpha-strike")
    assert [(row["name"], row["formation"], row["pv"]) for row in found] == [
        (GRIFFIN, "Foxtrot Lance", 31),
        ("Rhino", None, None),
        ("Griffin GRF-1X", None, None),
    ]


def test_a_battle_record_gives_its_survivors(tmp_path):
    text = f"<record><survivors>{entity(ATLAS)}</survivors><salvage>{entity(LOCUST)}</salvage></record>"
    roster = load(put(tmp_path, "after.mul", text))
    assert ([unit.name for unit in roster.units], codes(roster.diagnostics)) == (
        [ATLAS],
        ["roster-passed-over"],
    )


def test_an_ssw_force_uses_the_designs_within_it(tmp_path, run):
    omni = ssw_mech(("Prime", "Medium Laser"), ("A", "Small Laser"))
    warrior = '<warrior name="Ada"><skills gunnery="3" piloting="3"/></warrior>'
    text = f"""<force name="Raiders"><group name="Red">
        <unit type="Skitter" model="SK-1" design="0">{warrior}{ssw_mech()}</unit>
        <unit type="Skitter" model="SK-1" config="A" design="0">{omni}</unit></group>
        <group name="Blue"><unit type="Atlas" model="AS7-D"/></group></force>"""
    roster = load(path := put(tmp_path, "raid.force", text))
    assert [(unit.name, unit.mech.tons) for unit in roster.units] == [
        ("Skitter SK-1", 20),
        ("Skitter SK-1 A", 20),
        (ATLAS, 100),
    ]
    assert ([each.name for each in roster.top.walk()], roster.units[0].pilot) == (
        ["Raiders", "Red", "Blue"],
        Pilot("Ada", 3, 3),
    )
    assert run("convert", path, "--to", "yaml", "-o", tmp_path / "out").exit_code == 0
    assert outline(load(tmp_path / "out" / "Raiders.yaml")) == outline(roster)


_SEEDS = {
    "a.csv": COMPANY_CSV[:250],
    "a.mul": "<unit>"
    + entity(
        LOCUST,
        '<pilot gunnery="3"/><location index="1"><armor points="2"/><slot index="3" shots="1"/></location>',
    )
    + "</unit>",
    "a.yaml": f"units:\n- design: {LOCUST}\n  boxes_marked: {{armor: 1}}\n- counter: Base\n- name: X\n"
    "  card: {size: 1, move: 8j, armor: 1, structure: 1, damage: 1/0*/-, specials: [IF1, HT1/-/-]}\n",
}


@pytest.mark.parametrize("name", _SEEDS)
@given(
    start=st.integers(0, 250), length=st.integers(0, 4), patch=st.text('019-*/,:"<[{ \n\u00b2x', max_size=3)
)
def test_no_slip_of_the_keyboard_causes_a_traceback(tmp_path, name, start, length, patch):
    text = _SEEDS[name]
    with contextlib.suppress(InputError):
        roster = load(put(tmp_path, name, text[:start] + patch + text[start + length :]))
        assert all(rows(roster, scale) for scale in VIEWS)
