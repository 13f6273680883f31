"""A vehicle's crew and saved damage in rosters and .mul files, and its design embedded in a .mul."""

import base64
import gzip
import json
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from mechforge.forces.saving import saved
from mechforge.library.settings import Settings
from tests.kinds.vehicle.builder import MANTICORE, WARRIOR, blk
from tests.sheets.laying_out import force, roster_file

WOUNDED = """
<pilot name="Anvil" gunnery="3" piloting="4"/>
<motive damage="2" penalty="3"/>
<turretlock direction="0"/>
<tcriticals sensors="2" engine="hit" driver="hit"/>
<location index="0"><slot index="1" type="IS Ammo LRM-10" shots="7"/>
  <slot index="2" type="IS Ammo SRM-6" shots="15"/></location>
<location index="2"><armor points="Destroyed"/><armor points="4" type="Internal"/></location>
<location index="3"><armor points="30"/><stabilizer isHit="true"/></location>
<location index="5"><slot index="3" type="PPC" isHit="true" isDestroyed="true"/></location>
"""
MARKED = {
    "cruising MP": 2,
    "driving modifier": 3,
    "turret locked": 1,
    "sensors": 2,
    "engine": 1,
    "driver": 1,
    "LRM 10 Ammo": 5,
    "right armor": 33,
    "right structure": 2,
    "left armor": 3,
    "left stabilizer": 1,
    "turret PPC": 1,
}
SUPERHEAVY = {"tonnage": 150, "cruiseMP": 2, "armor": [10] * 8}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def listed(inside, blocks=MANTICORE):
    """The force of a .mul with one vehicle, whose design is embedded."""
    data = base64.b64encode(gzip.compress(blk(**blocks).encode())).decode()
    design = f'<construction_data filename="a.blk">{data}</construction_data>'
    entity = f'<entity chassis="Tank" model="" type="Tracked">{inside}{design}</entity>'
    Path("list.mul").write_text(f"<unit>{entity}</unit>", encoding="utf-8")
    return force("list.mul")


def typed(marked, blocks=MANTICORE):
    """The force of a YAML roster with one vehicle, which has a file of its own."""
    Path("tank.blk").write_text(blk(**blocks), encoding="utf-8")
    return force(roster_file(Path(), [{"design": "tank.blk", "damage": {"marked": marked}}]))


def marks(roster):
    (unit,) = roster.units
    return dict(unit.damage.marked) if unit.damage else {}


def misfits(roster):
    return [found.message for found in roster.diagnostics if found.code == "damage-misfit"]


def in_body(*slots):
    return f'<location index="0">{"".join(slots)}</location>'


def ammunition(index, shots, name="IS Ammo SRM-6", more=""):
    return f'<slot index="{index}" type="{name}" shots="{shots}" {more}/>'


@pytest.mark.parametrize("forms", [[], ["yaml"], ["csv"], ["mul"], ["yaml", "mul"], ["csv", "mul", "yaml"]])
def test_the_crew_design_and_damage_survive_every_roster_format(run, forms):
    listed(WOUNDED)
    name = "list.mul"
    for step, form in enumerate(forms):
        result = run("convert", name, "--to", form, "-o", f"{step}.{form}")
        assert result.exit_code == 0, result.stderr
        name = f"{step}.{form}"
    roster = force(name)
    (unit,) = roster.units
    assert (unit.pilot.name, unit.pilot.gunnery, unit.pilot.piloting) == ("Anvil", 3, 4)
    assert (unit.design.tons, marks(roster), misfits(roster)) == (60, MARKED, [])


@pytest.mark.parametrize(
    ("blocks", "index", "location"),
    [
        (MANTICORE, 1, "front"),
        (MANTICORE, 4, "rear"),
        ({"armor": [9] * 6}, 5, "rear turret"),
        ({"armor": [9] * 6}, 6, "front turret"),
        (WARRIOR, 5, "rotor"),
        (WARRIOR | {"tonnage": 25, "cruiseMP": 8, "armor": [6, 5, 5, 6, 2, 4]}, 6, "turret"),
        (SUPERHEAVY, 3, "front left"),
        (SUPERHEAVY, 4, "rear right"),
        (SUPERHEAVY, 6, "rear"),
        (SUPERHEAVY, 8, "front turret"),
    ],
)
def test_megameks_numbers_for_the_locations(blocks, index, location):
    roster = listed(f'<location index="{index}" isDestroyed="true"/>', blocks)
    assert marks(roster).keys() == {f"{location} armor", f"{location} structure"}


def test_a_vtols_crew_and_flight_stabilizer():
    hits = '<tcriticals commander="hit"/><location index="5"><stabilizer isHit="true"/></location>'
    assert marks(listed(hits, WARRIOR)) == {"co-pilot": 1, "flight stabilizer": 1}


def test_an_older_list_gives_the_speed_left_and_each_bin_twice():
    bins = in_body(ammunition(2, 9), ammunition("N/A", 9))
    roster = listed(f'<movement speed="3"/>{bins}')
    assert (marks(roster), misfits(roster)) == ({"cruising MP": 1, "SRM 6 Ammo": 6}, [])
    assert marks(listed('<movement speed="immobile"/>')) == {"cruising MP": 4}


def test_like_bins_are_told_apart_by_their_slots_and_one_that_is_hit_is_empty():
    blocks = {"body": ["IS Ammo SRM-6"] * 3, "front": ["SRM 6"]}
    roster = listed(in_body(ammunition(3, 1), ammunition(1, 9, more='isHit="true"')), blocks)
    assert marks(roster) == {"SRM 6 Ammo #3": 14, "SRM 6 Ammo": 15}


def test_a_bin_that_has_moved_is_found_by_its_name():
    assert marks(listed(in_body(ammunition(1, 10)))) == {"SRM 6 Ammo": 5}


@pytest.mark.parametrize(
    ("inside", "marked", "words"),
    [
        (
            in_body(ammunition(2, 10, "IS Ammo SRM-6 Inferno")),
            {"SRM 6 Ammo": 5},
            "says IS Ammo SRM-6 Inferno",
        ),
        (in_body(ammunition(1, 2, "IS Ammo AC/20")), {}, "has no bin of IS Ammo AC/20"),
        (in_body(ammunition(2, "many")), {}, "`many` shots"),
        ('<location index="6"><armor points="3"/></location>', {}, "no armor in location 6"),
        ('<tcriticals sensors="9"/>', {"sensors": 4}, "only 4 boxes"),
    ],
)
def test_damage_that_does_not_fit_is_named(inside, marked, words):
    roster = listed(inside)
    (message,) = misfits(roster)
    assert (marks(roster), words in message) == (marked, True)


def test_the_damage_is_written_as_megamek_reads_it():
    written = saved(
        typed({"cruising MP": 1, "commander": 1, "SRM 6 Ammo": 4, "turret SRM 6": 1}), Settings(), "mul"
    )
    (entity,) = fromstring(written.text)
    assert entity.find("motive").attrib == {"damage": "1", "penalty": "0"}
    assert entity.find("tcriticals").attrib == {"commander": "hit", "sensors": "0"}
    assert entity.find("turretlock") is None

    # MegaMek finds an item by its place among the lines of the embedded file.
    text = gzip.decompress(base64.b64decode(entity.findtext("construction_data"))).decode()
    for index, tag, wanted in ((0, "Body", "SRM-6"), (5, "Turret", "SRM 6")):
        lines = text.split(f"<{tag} Equipment>")[1].split("</")[0].strip().splitlines()
        slot = next(s for s in entity.find(f"location[@index='{index}']") if wanted in s.get("type"))
        assert lines[int(slot.get("index")) - 1] == slot.get("type")


def test_a_line_that_is_no_item_of_ours_still_takes_a_slot():
    blocks = {"body": ["SponsonTurret", "IS Ammo SRM-2", "IS Ammo SRM-2"], "left": ["SRM 2(ST)"]}
    assert marks(listed(in_body(ammunition(2, 40, "IS Ammo SRM-2")), blocks)) == {"SRM 2 Ammo": 10}


def test_a_lists_slots_follow_the_design_that_is_embedded_in_it(run):
    Path("library").mkdir()
    blocks = {"body": ["SponsonTurret", "IS Ammo SRM-2", "IS Ammo SRM-2"], "left": ["SRM 2(ST)"]}
    Path("library/test.blk").write_text(blk(**blocks), encoding="utf-8")
    bins = in_body(ammunition(2, 40, "IS Ammo SRM-2"), ammunition(3, 5, "IS Ammo SRM-2"))
    Path("a.mul").write_text(f'<unit><entity chassis="Test" model="" type="Tracked">{bins}</entity></unit>')
    run("convert", "a.mul", "--to", "mul", "-o", "b.mul", "--library", "library")
    assert marks(force("b.mul")) == {"SRM 2 Ammo": 10, "SRM 2 Ammo #2": 45}


def test_a_bin_that_is_embedded_with_its_artemis_load_keeps_its_shots(run):
    items = {"front": ["LRM 10", "Artemis IV FCS"], "body": ["LRM 10 Ammo"]}
    design = {"kind": "vehicle", "chassis": "Own", "tons": 50, "motive": "tracked", "cruise": 3}
    Path("own.yaml").write_text(json.dumps(design | {"equipment": items}), encoding="utf-8")
    roster = roster_file(Path(), [{"design": "own.yaml", "damage": {"marked": {"LRM 10 Ammo": 5}}}])
    result = run("convert", roster, "--to", "mul", "-o", "a.mul")
    assert result.exit_code == 0, result.stderr
    assert list(marks(force("a.mul")).values()) == [5]


def test_what_a_format_cannot_keep_is_named():
    def losses(roster, form):
        return " ".join(found.message for found in saved(roster, Settings(), form).diagnostics)

    assert "only a .mul" not in losses(listed(WOUNDED), "yaml")
    assert "`direction`" in losses(listed('<turretlock direction="2"/>'), "yaml")
    assert "`front turret locked`" in losses(typed({"front turret locked": 1}, {"armor": [9] * 6}), "mul")
