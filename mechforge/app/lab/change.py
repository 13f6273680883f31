"""One change to a design's file, while it is being made."""

from typing import Any

from mechforge.app.lab.opening import Form
from mechforge.core.location import ON_A_QUAD, Location, find_location
from mechforge.formats.design_layers import ANYWHERE
from mechforge.formats.yaml_edits import YamlEdit, key_in, put

Keys = dict[str, Any]

KEY_ORDER = (
    *("format", "kind", "based_on", "chassis", "clan_name", "model", "rules", "rules_level", "year", "role"),
    *("source", "mul_id", "checksum", "tech", "mixed", "body", "omni", "bimodal", "motive", "tons", "walk"),
    *("jump", "jump_type", "jump_booster", "engine", "gyro", "cockpit", "structure", "donors", "myomer"),
    *("heat_sinks", "heat_sink_type", "base_heat_sinks", "heat_sink_kit", "full_head_ejection", "fractional"),
    *("clan_case", "armor_type", "patchwork", "armor", "actuators", "equipment", "slots"),
    *("quirks", "weapon_quirks", "prose", "other", "comments", "configurations"),
)
"""A new key goes where `convert` would write it."""
_LOCATION_ORDER = (*(location.value for location in Location), ANYWHERE)


class Change:
    """The data of a design's file, to change, and the form that showed it before.

    `top` is the whole file's keys, and `layer` those of the configuration that is shown, or else the same.
    A change sets `said` to what it did, and `configuration` and `item` to what should be shown next.
    """

    def __init__(self, form: Form) -> None:
        self.form = form
        self.draft = form.draft
        self.yaml = YamlEdit(form.file.text, form.file.path)
        self.top: Keys = self.yaml.data
        self.said = ""
        self.configuration: str | None = None
        self.item: tuple[Location | None, str] | None = None

    @property
    def layer(self) -> Keys:
        if not self.form.configuration:
            return self.top
        return self.mapping(self.mapping(self.top, "configurations"), self.form.configuration, exact=True)

    @staticmethod
    def get(keys: Keys, name: str) -> Any:
        return keys.get(key_in(keys, name))

    @staticmethod
    def set(keys: Keys, name: str, value: Any) -> None:
        """Set a key, or with None remove it."""
        if value is None:
            keys.pop(key_in(keys, name), None)
        else:
            put(keys, name, value, KEY_ORDER)

    def is_overriding(self, keys: Keys, name: str) -> bool:
        """Whether a base's value might show through, if one of these keys were left out."""
        return self.form.has_a_base or bool(keys is not self.top and self.get(self.top, name))

    def mapping(self, keys: Keys, name: str, *, exact: bool = False) -> Keys:
        """The mapping under a key, which is made if there is none."""
        key = name if exact else key_in(keys, name)
        if not isinstance(keys.get(key), dict):
            put(keys, key, {}, KEY_ORDER)
        found: Keys = keys[key]
        return found

    def location_key(self, by_location: Keys, location: Location | None) -> str:
        """The key under which a mapping has, or would have, a location. None stands for `anywhere`."""
        if location is None:
            return key_in(by_location, ANYWHERE)
        return next(
            (key for key in by_location if location_named(key, self.form) == location), location.value
        )

    def get_for(self, keys: Keys, name: str, location: Location | None) -> Any:
        """One location's value under a key such as `equipment`, or None."""
        by_location = self.get(keys, name)
        return (
            by_location.get(self.location_key(by_location, location))
            if isinstance(by_location, dict)
            else None
        )

    def set_for(self, keys: Keys, name: str, location: Location | None, value: Any) -> None:
        """Set one location's value under a key, or with None remove it. A key that is left empty goes."""
        by_location = self.mapping(keys, name)
        key = self.location_key(by_location, location)
        if value is None:
            by_location.pop(key, None)
        else:
            put(by_location, key, value, _LOCATION_ORDER)
        if not by_location:
            self.set(keys, name, None)


def location_named(name: str, form: Form) -> Location | None:
    """The location of this 'Mech that a key means. A quad's file may call its legs by a biped's names."""
    body = form.draft.frame.body
    location = find_location(name)
    if location and body.four_legged:
        location = ON_A_QUAD.get(location, location)
    return location if location in body.locations else None
