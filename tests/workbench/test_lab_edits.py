"""Single changes in the lab, and what each does to a design's text."""

import pytest

import mechforge
from mechforge.app.folder import Folder
from mechforge.app.lab.editing import Edit, edit_design
from mechforge.app.lab.opening import open_design
from mechforge.app.lab.slots import item_rows
from mechforge.app.lab.starting import start_design
from mechforge.app.requests import RequestError
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.files import bundled
from mechforge.workbench.remedies import _SCREEN_FOR_COMMAND

DESIGN = """\
format: 1
chassis: Trial   # Ours.
tons: 75
walk: 4
heat_sinks: 14
armor: max
equipment:
    # The big gun.
    RA: [ppc]
    left_torso: [Single Heat Sink x2]
"""


def edited(text, *edits):
    workspace = Workspace()
    design = open_design(workspace, FileText("trial.yaml", text))
    for edit in edits:
        if edit.item:
            row = next(row for row in item_rows(design.form) if row.item.name == edit.item)
            edit = Edit(**vars(edit) | {"row": row.address, "item": row.item.id})
        text, design, _, _ = edit_design(workspace, design, edit)
    return text


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (Edit("set", "chassis", "Trial: Two"), "Trial   #", "'Trial: Two'   #"),
        (Edit("set", "jump", "3"), "walk: 4\n", "walk: 4\njump: 3\n"),
        (Edit("add", value="Medium Laser", location="right_arm"), "[ppc]", "[ppc, Medium Laser]"),
        (Edit("buy armor", value="9.5"), "armor: max", "armor: {tons: 9.5}"),
        (
            Edit("actuators", value="no hand", location="right_arm"),
            "equip",
            "actuators:\n  right_arm: no hand\nequip",
        ),
    ],
)
def test_a_change_touches_only_its_own_line(edit, old, new):
    assert edited(DESIGN, edit) == DESIGN.replace(old, new)


def test_heat_sinks_that_a_larger_engine_takes_in_leave_their_slots():
    # A 300 engine holds 12, and a 375 holds 15.
    assert "Heat Sink" not in edited(DESIGN, Edit("set", "walk", "5"))


def test_heat_sinks_of_another_kind_stay_where_the_player_put_them():
    mixed = DESIGN.replace("Single Heat", "Prototype Double Heat")
    assert "Prototype Double Heat Sink x2" in edited(mixed, Edit("set", "walk", "5"))


def test_a_biped_that_becomes_a_quad_carries_its_weapons_in_its_front_legs():
    assert "    # The big gun.\n    front_right_leg: [ppc]\n" in edited(DESIGN, Edit("set", "body", "quad"))


def test_a_variant_that_empties_a_location_does_not_get_the_bases_weapons_back():
    variant = "format: 1\nbased_on: Hunchback HBK-4G\nmodel: HBK-X\n"
    assert edited(variant, Edit("remove", item="Small Laser")) == variant + "equipment:\n  head: []\n"


def test_what_is_placed_slot_by_slot_cannot_be_mounted_another_way():
    with pytest.raises(RequestError, match="slot by slot"):
        edited(
            DESIGN + "myomer: triple-strength\n", Edit("mount", "rear", "true", item="Triple-Strength Myomer")
        )


@pytest.mark.parametrize("name", ["Atlas AS7-D", "Mad Cat (Timber Wolf) Prime", "Wraith TR5"])
def test_a_copy_has_its_originals_card(tmp_path, name):
    path = start_design(Workspace(), Folder(tmp_path), name, original=name)
    (copy,) = mechforge.convert_to("alpha-strike", tmp_path / path)
    (original,) = mechforge.convert_to("alpha-strike", name)
    for key in ("name", "pv", "role", "short", "medium", "long", "armor", "specials"):
        assert copy[key] == original[key]


def test_a_copy_keeps_heat_sinks_in_slots_for_which_the_engine_has_room(tmp_path):
    # The base has 11 heat sinks, all in an engine that could hold 12. The twelfth is a pod.
    omni = DESIGN.replace("heat_sinks: 14", "omni: true\nheat_sinks: 12\nbase_heat_sinks: 11")
    original = tmp_path / "original.yaml"
    original.write_text(omni.replace("Single Heat Sink x2", "Single Heat Sink (pod)"))
    (tmp_path / "own").mkdir()
    path = start_design(Workspace(), Folder(tmp_path / "own"), "Copy", original=str(original))
    # A biped has 47 free slots, and an OmniMech's PPC takes 3 but frees those of two actuators.
    assert mechforge.validate(tmp_path / "own" / path)[0]["free_slots"] == 47 - 3 + 2 - 1


@pytest.mark.parametrize("remedy", _SCREEN_FOR_COMMAND)
def test_each_remedy_that_is_reworded_for_a_screen_is_still_one_of_the_commands(remedy):
    sources = (bundled("designs").parent / "mechforge").rglob("*.py")
    assert any(remedy in path.read_text(encoding="utf-8") for path in sources if path.name != "remedies.py")
