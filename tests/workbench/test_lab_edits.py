"""Single changes in the lab, and what each does to a design's text."""

import pytest

import mechforge
from mechforge.app.folder import Folder
from mechforge.app.lab.catalogue import CatalogueRequest, offers
from mechforge.app.lab.editing import Edit, edit_design
from mechforge.app.lab.opening import open_design
from mechforge.app.lab.quirks import weapon_quirks
from mechforge.app.lab.slots import item_rows
from mechforge.app.lab.starting import BARE, start_design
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


def form_of(text, configuration=""):
    return open_design(Workspace(), FileText("trial.yaml", text), configuration).form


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
        (Edit("add quirk", value="command_mech"), "Sink x2]\n", "Sink x2]\nquirks:\n  - Command 'Mech\n"),
        (Edit("write", "history", " It is old. "), "Sink x2]\n", "Sink x2]\nprose:\n  history: It is old.\n"),
        (Edit("remove all"), "    RA: [ppc]\n", ""),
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


def test_heat_sinks_that_do_not_fit_are_named_in_the_remedy():
    # The engine holds 12. The other 18 double heat sinks take 54 slots, and the PPC leaves 44 free.
    text = edited(DESIGN, Edit("set", "heat_sink_type", "Double"), Edit("set", "heat_sinks", "30"))
    findings = open_design(Workspace(), FileText("trial.yaml", text)).findings
    assert "free 10 slots, or have fewer heat sinks" in [found.help for found in findings]


def test_heat_sinks_of_another_kind_stay_where_the_player_put_them():
    mixed = DESIGN.replace("Single Heat", "Prototype Double Heat")
    assert "Prototype Double Heat Sink x2" in edited(mixed, Edit("set", "walk", "5"))


def test_a_biped_that_becomes_a_quad_carries_its_weapons_in_its_front_legs():
    assert "    # The big gun.\n    front_right_leg: [ppc]\n" in edited(DESIGN, Edit("set", "body", "quad"))


@pytest.mark.parametrize("actuators", ["full", "no hand"])
def test_an_omnimechs_gauss_rifle_takes_the_place_of_the_lower_arm(actuators):
    omni = DESIGN + f"omni: true\nactuators:\n  left_arm: {actuators}\n"
    assert "left_arm: no lower arm\n" in edited(omni, Edit("add", value="Gauss Rifle", location="left_arm"))


def test_a_variant_that_empties_a_location_does_not_get_the_bases_weapons_back():
    variant = "format: 1\nbased_on: Hunchback HBK-4G\nmodel: HBK-X\n"
    assert edited(variant, Edit("remove", item="Small Laser")) == variant + "equipment:\n  head: []\n"


def test_what_is_placed_slot_by_slot_cannot_be_mounted_another_way():
    with pytest.raises(RequestError, match="slot by slot"):
        edited(
            DESIGN + "myomer: triple-strength\n", Edit("mount", "rear", "true", item="Triple-Strength Myomer")
        )


def test_a_bare_chassis_is_legal_as_either_tech_base(tmp_path):
    file = tmp_path / start_design(Workspace(), Folder(tmp_path), "Bare", BARE)
    file.write_text(edited(file.read_text(), Edit("set", "tech", "clan")))
    (verdict,) = mechforge.validate(file)
    # Structure 5, engine 8.5, gyro 2, cockpit 3, and 169 points of armor 11.
    assert verdict["valid"] and verdict["spare_tons"] == 50 - 29.5


def test_stripping_a_configuration_leaves_its_base_and_the_others():
    omni = DESIGN + "configurations:\n  A:\n    equipment: {LA: [PPC]}\n  B:\n    equipment: {LA: [Flamer]}\n"
    assert edited(omni, Edit("remove all")) == omni.replace("A:\n    equipment: {LA: [PPC]}", "A: {}")


@pytest.mark.parametrize(
    ("weapons", "edit", "quirks"),
    [
        ("ppc", Edit("move", value="left_arm", item="PPC"), ["Accurate Weapon:LA:PPC"]),
        ("ppc x2", Edit("move", value="left_arm", item="PPC"), ["accurate:RA:ppc", "Accurate Weapon:LA:PPC"]),
        ("ppc", Edit("remove", item="PPC"), []),
        ("ppc x2", Edit("remove", item="PPC"), ["accurate:RA:ppc"]),
        ("ppc x2", Edit("remove all"), []),
        ("ppc", Edit("remove quirk", "weapon_quirks", "accurate:RA:ppc"), []),
        (
            "ppc, flamer",
            Edit("add weapon quirk", value="no_cooling", item="Flamer"),
            ["accurate:RA:ppc", "No Cooling Jacket:RA:Flamer"],
        ),
    ],
)
def test_a_weapons_quirks_go_where_it_goes(weapons, edit, quirks):
    text = DESIGN.replace("ppc", weapons) + "weapon_quirks: [accurate:RA:ppc]\n"
    assert list(form_of(edited(text, edit)).draft.mech.identity.weapon_quirks) == quirks


def test_a_variant_that_loses_its_last_quirk_does_not_get_the_bases_back(tmp_path):
    (tmp_path / "base.yaml").write_text(DESIGN + "quirks: [command_mech]\n")
    variant = f"format: 1\nbased_on: {tmp_path / 'base.yaml'}\n"
    assert edited(variant, Edit("remove quirk", "quirks", "command_mech")) == variant + "quirks: []\n"


def test_a_superheavy_holds_two_tons_of_ammunition_in_a_slot():
    text = "format: 1\nchassis: Big\ntons: 150\nwalk: 2\nequipment:\n  RT: [AC/10, AC/10 Ammo]\n"
    before = form_of(text).draft.mech
    after = form_of(edited(text, Edit("mount", "partner", "true", item="AC/10 Ammo"))).draft.mech
    assert (after.spare_kg, after.free_slots) == (before.spare_kg - 1000, before.free_slots)


def test_the_slots_tell_a_weapon_of_the_other_tech_base_from_the_designs_own():
    rows = item_rows(form_of(DESIGN.replace("ppc", "ER PPC, Clan ER PPC") + "mixed: true\n"))
    assert [row.name for row in rows if row.item.is_weapon] == ["ER PPC", "Clan ER PPC"]


def test_a_configuration_shows_which_of_its_bases_items_make_way():
    rows = item_rows(form_of(DESIGN + "structure: endo steel\nconfigurations: {A: {}}\n"))
    assert {row.name for row in rows if row.makes_way} == {"Endo Steel"}


@pytest.mark.parametrize(
    ("words", "first"), [("tc", "Targeting Computer"), ("er ppc", "ER PPC"), ("lrm5", "LRM 5")]
)
def test_a_search_begins_with_what_its_words_mean(words, first):
    assert offers(form_of(DESIGN).draft, CatalogueRequest(words=words)).items[0].name == first


@pytest.mark.parametrize("words", ["heat sink", "endo", "tsm", "jump jet"])
def test_a_search_for_what_a_field_sets_says_so(words):
    assert offers(form_of(DESIGN).draft, CatalogueRequest(words=words)).is_of_the_chassis


@pytest.mark.parametrize("name", ["Atlas AS7-D", "Mad Cat (Timber Wolf) Prime", "Wraith TR5"])
def test_a_copy_has_its_originals_card(tmp_path, name):
    path = start_design(Workspace(), Folder(tmp_path), name, original=name)
    (copy,) = mechforge.convert_to("alpha-strike", tmp_path / path)
    (original,) = mechforge.convert_to("alpha-strike", name)
    for key in ("name", "pv", "role", "short", "medium", "long", "armor", "specials"):
        assert copy[key] == original[key]


def test_a_copy_keeps_its_weapons_quirks(tmp_path):
    original = tmp_path / "original.yaml"
    original.write_text(DESIGN + "weapon_quirks: [accurate:RA:ppc]\n")
    (tmp_path / "own").mkdir()
    path = start_design(Workspace(), Folder(tmp_path / "own"), "Copy", original=str(original))
    (quirk,) = weapon_quirks(form_of((tmp_path / "own" / path).read_text()).draft)
    assert quirk.label == "Accurate Weapon: PPC (RA)"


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
