"""Making one change to a design's text."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.app.lab import armor_edits, configuration_edits, field_edits, item_edits, prose, quirk_edits
from mechforge.app.lab.causes import ARMOR
from mechforge.app.lab.change import Change, location_named
from mechforge.app.lab.opening import Form, OpenDesign, open_design
from mechforge.app.lab.slots import Row, item_rows
from mechforge.app.requests import RequestError
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import InputError
from mechforge.core.location import Location

_CHANGING_THE_COUNTS = ("heat_sinks", "jump", "tons", "walk", "rules", "cockpit")
"""After one of these fields is set, fewer heat sinks or jump jets may need a slot."""


@dataclass(frozen=True)
class Edit:
    """What a player asks for. `do` is one of the cases of `_make`, which shows what else each takes.

    `row` is the address of a row of slots, and `item` the id of what should be in it.
    """

    do: str
    key: str = ""
    value: str = ""
    location: str = ""
    row: str = ""
    item: str = ""
    option: bool = False

    @property
    def part(self) -> str:
        """The part of the form that asks for it, if that is a field, by its name in `causes.py`."""
        return {"set": f"field-{self.key}", "armor": f"armor-{self.location}", "buy armor": ARMOR}.get(
            self.do, ""
        )

    @property
    def keeps_the_chosen_row(self) -> bool:
        """Any other change may put another item where the chosen one was."""
        return self.do in ("mount", "add weapon quirk", "remove quirk")


class Edited(NamedTuple):
    """A design after a change. `row` is the address of the item that was added or moved, if one was."""

    text: str
    design: OpenDesign
    said: str
    row: str


def edit_design(workspace: Workspace, before: OpenDesign, edit: Edit) -> Edited:
    """Raises RequestError or InputError, and changes nothing, if the file could not be read afterward."""
    if before.form is None:
        raise RequestError("this design can be changed only in its YAML")
    change = Change(before.form)
    _make(change, edit)
    configuration = before.checked.configuration if change.configuration is None else change.configuration
    after, form = _reopened(workspace, change, configuration)
    if edit.do == "set" and edit.key in _CHANGING_THE_COUNTS:
        tidying = Change(form)
        item_edits.drop_surplus(tidying)
        if tidying.yaml.has_changes:
            after, form = _reopened(workspace, tidying, configuration)
    return Edited(form.file.text, after, change.said, _row_to_show(form, change))


def _reopened(workspace: Workspace, change: Change, configuration: str) -> tuple[OpenDesign, Form]:
    design = open_design(workspace, FileText(change.form.file.path, change.yaml.text()), configuration)
    if design.form is None:
        raise InputError(*design.findings)
    return design, design.form


def _row_to_show(form: Form, change: Change) -> str:
    if change.item is None:
        return ""
    location, item_id = change.item
    rows = [row for row in item_rows(form) if row.item.id == item_id and location in (None, row.location)]
    return rows[-1].address if rows else ""


def _make(change: Change, edit: Edit) -> None:
    def location(name: str) -> Location:
        if found := location_named(name, change.form):
            return found
        raise RequestError(f"this 'Mech has no location `{name}`")

    def row() -> Row:
        return item_edits.find_row(change, edit.row, edit.item)

    match edit.do:
        case "set":
            field_edits.set_field(change, edit.key, edit.value)
        case "actuators":
            field_edits.set_actuators(change, location(edit.location), edit.value)
        case "armor":
            rear = edit.key == "rear"
            armor_edits.set_armor(
                change, location(edit.location), edit.value, rear=rear, both_sides=edit.option
            )
        case "fill armor":
            armor_edits.fill_armor(change)
        case "buy armor":
            armor_edits.buy_armor(change, edit.value)
        case "add":
            item_edits.add_item(change, edit.value, location(edit.location) if edit.location else None)
        case "move":
            item_edits.move_item(change, row(), location(edit.value))
        case "shift":
            item_edits.shift_item(change, row(), -1 if edit.value == "up" else 1)
        case "mount":
            item_edits.mount_item(change, row(), edit.key, edit.value)
        case "split":
            item_edits.split_item(change, row(), location(edit.location), _whole_number(edit.value))
        case "remove":
            item_edits.remove_item(change, row())
        case "remove all":
            item_edits.remove_all(change)
        case "add quirk":
            quirk_edits.add_quirk(change, edit.value)
        case "add weapon quirk":
            quirk_edits.add_weapon_quirk(change, row(), edit.value)
        case "remove quirk":
            quirk_edits.remove_quirk(change, edit.key, edit.value)
        case "write":
            prose.set_prose(change, edit.key, edit.value)
        case "make configurations":
            configuration_edits.make_configurations(change)
        case "add configuration":
            configuration_edits.add_configuration(change, edit.value, as_a_copy=edit.option)
        case "rename configuration":
            configuration_edits.rename_configuration(change, edit.value)
        case "remove configuration":
            configuration_edits.remove_configuration(change)
        case _:
            raise RequestError(f"the lab cannot `{edit.do}`")


def _whole_number(typed: str) -> int:
    try:
        return int(typed.strip() or 0)
    except ValueError:
        raise RequestError(f"`{typed}` is not a whole number") from None
