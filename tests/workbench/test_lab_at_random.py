"""Whatever a player does in the lab's form, the file stays readable, and only what was asked for changes."""

import random
from collections import Counter

import pytest

from mechforge.app.lab.catalogue import GROUPS, CatalogueRequest, offers
from mechforge.app.lab.editing import Edit, edit_design
from mechforge.app.lab.opening import BASE, open_design
from mechforge.app.lab.quirks import weapon_quirks
from mechforge.app.lab.slots import is_counted, is_slot_by_slot, item_rows
from mechforge.app.lab.view import view_of
from mechforge.app.requests import RequestError
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import InputError
from mechforge.core.files import bundled

REMARK = "# The workshop's own remark"


def any_edit(form, view, chance):
    """A change that the form offers."""
    location = chance.choice(list(form.draft.mech.slots)).value
    rows = item_rows(form)
    row = chance.choice(rows) if rows else None
    it = {"row": row.address, "item": row.item.id} if row else {}
    key, field = chance.choice(list(view.fields.items()))
    offered = offers(form.draft, CatalogueRequest(chance.choice(list(GROUPS)), "", False)).items
    name = chance.choice(offered).name if offered else "Small Laser"
    return chance.choice(
        [
            *[Edit("set", key, any_value(field, chance))] * 4,
            *[Edit("add", value=name, location=chance.choice(["", location]))] * 3,
            *[Edit("move", value=location, **it)] * 3,
            *[Edit("remove", **it)] * 2,
            Edit("shift", value=chance.choice(["up", "down"]), **it),
            Edit("mount", chance.choice(["rear", "armored"]), chance.choice(["true", "false"]), **it),
            Edit("armor", value=str(chance.randrange(30)), location=location, option=chance.random() < 0.5),
            chance.choice([Edit("fill armor"), Edit("buy armor", value=str(chance.randrange(20)))]),
            Edit("actuators", value=chance.choice(["full", "no hand"]), location="left_arm"),
            chance.choice([Edit("add quirk", value="command_mech"), Edit("write", "history", "a: b\n# c")]),
            Edit("add weapon quirk", value="accurate", **it),
            Edit("make configurations" if form.draft.frame.omni else "fill armor"),
            Edit("add configuration" if form.configuration else "fill armor", value=str(chance.random())),
        ]
    )


def any_value(field, chance):
    if field.kind == "choice":
        return chance.choice(field.choices).value
    if field.kind == "number":
        return str(max(field.least, (field.value or 0) + chance.choice([-2, -1, 1, 2]) * field.step))
    return chance.choice(["true", "false"] if field.kind == "tick" else ["No", "a: b # c", "007"])


def carried(design):
    """How many it has of each item that is added and removed one by one."""
    items = [mount.item for mount in design.form.draft.mech.mounts]
    return Counter(item.id for item in items if not is_counted(item) and not is_slot_by_slot(item))


def lost_quirks(design):
    """How many of its weapon quirks name no weapon."""
    return sum(not each.weapons for each in weapon_quirks(design.form.draft))


def check_only_that_changed(edit, before, after):
    gained = carried(after) - carried(before)
    lost = carried(before) - carried(after)
    if edit.do == "add":
        assert not lost and gained.total() <= 1
    elif edit.do == "remove":
        assert not gained and lost <= Counter([edit.item])
    elif edit.do not in ("set", "add configuration"):
        assert not gained and not lost


def edit_at_random(workspace, text, seed, times):
    """How many of the changes were made, and not refused."""
    chance = random.Random(seed)
    design = open_design(workspace, FileText("design.yaml", f"{REMARK}\n{text}"))
    made = 0
    for _ in range(times):
        if design.configurations and chance.random() < 0.2:
            shown = chance.choice([BASE, *(each.configuration for each in design.configurations)])
            design = open_design(workspace, design.form.file, shown)
        row = chance.choice([each.address for each in item_rows(design.form)] or [""])
        edit = any_edit(design.form, view_of(design, workspace.settings, row).form, chance)
        try:
            edited = edit_design(workspace, design, edit)
        except (InputError, RequestError):
            continue
        assert REMARK in edited.text
        check_only_that_changed(edit, design, edited.design)
        if edit.do in ("move", "remove"):
            assert lost_quirks(edited.design) <= lost_quirks(design)
        design = edited.design
        made += 1
    return made


@pytest.mark.parametrize("name", ["Atlas AS7-S4", "Mad Cat (Timber Wolf) Prime", "Merlin", "Wraith TR5"])
def test_random_changes_leave_a_design_that_the_form_can_show(name):
    text = (bundled("designs") / "mechs" / f"{name}.yaml").read_text(encoding="utf-8")
    assert edit_at_random(Workspace(), text, seed=name, times=40) > 20
