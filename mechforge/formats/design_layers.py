"""The layers of a YAML design of any kind: what it is `based_on`, the file itself, and a configuration."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.text import listed
from mechforge.formats.design_file import DescribedFile
from mechforge.formats.file_model import MISSING_KEY, UNKNOWN_KEY
from mechforge.formats.yaml_file import YamlFile
from mechforge.units.design import PROSE_KEYS, grouped
from mechforge.units.mech import Identity
from mechforge.units.provenance import IDENTIFYING_KEYS

F = TypeVar("F", bound=DescribedFile, covariant=True)
Stated = TypeVar("Stated", bound=DescribedFile)

ANYWHERE = "anywhere"
"""The key under `equipment` for the gear that MechForge places."""
_NOT_INHERITED = ("mul_id", "role", "source", "rules", "rules_level", "weapon_quirks", "prose", "checksum")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Layer(Generic[F]):
    """One statement of a design's keys. A later layer's keys replace an earlier one's, location by location.

    `place` says where a path of keys stands. An `inherited` layer is the design that `based_on` names.
    """

    stated: F
    place: Callable[..., Place]
    configuration: str = ""
    inherited: bool = False


def inherited_layer(model: type[Stated], base: Mapping[str, Any], at: Place) -> Layer[Stated]:
    """What a variant takes from the data of its base. All of it is said to stand `at` the key `based_on`."""
    kept = {key: value for key, value in base.items() if key not in _NOT_INHERITED}
    return Layer(model.model_validate(kept), lambda *_path, **_key: at, inherited=True)


def configuration_layer(stated: Stated, name: str, file: YamlFile) -> Layer[Stated]:
    def place(*path: str | int, key: bool = False) -> Place:
        return file.place("configurations", name, *path, key=key)

    return Layer(stated, place, configuration=name)


def require_keys(stated: DescribedFile, keys: Sequence[str], file: YamlFile) -> None:
    """Raises InputError, with a diagnostic for each of these keys that the file lacks or leaves blank."""
    missing = [key for key in keys if key not in stated.model_fields_set or getattr(stated, key) == ""]
    faults = [
        MISSING_KEY(f"`{key}` is missing", file.place(), f"add `{key}:` and its value") for key in missing
    ]
    if faults:
        raise InputError(*faults)


def last_values(layers: Sequence[Layer[DescribedFile]]) -> tuple[dict[str, Any], dict[str, Place]]:
    """The value of each key in the last layer that states it, and where that is."""
    values = {}
    places = {}
    for layer in layers:
        for key in layer.stated.model_fields_set:
            values[key] = getattr(layer.stated, key)
            places[key] = layer.place(key)
    return values, places


def identity_of(
    layers: Sequence[Layer[DescribedFile]],
    is_free: Callable[[str], bool],
    remedy: str,
    faults: list[Diagnostic],
) -> Identity:
    """A design's names, history and notes.

    `is_free` says whether a key may stand under `other`, and `remedy` is the advice for one that may not.
    """
    values, _ = last_values(layers)
    prose_remedy = f"write {listed(PROSE_KEYS, 'or')}"
    return Identity(
        chassis=" ".join(values.get("chassis", "").split()),
        model=" ".join(f"{values.get('model', '')} {layers[-1].configuration}".split()),
        clan_name=" ".join(values.get("clan_name", "").split()),
        year=values.get("year"),
        source=values.get("source", ""),
        role=values.get("role", ""),
        mul_id=values.get("mul_id"),
        stated_level=values.get("rules_level"),
        quirks=tuple(values.get("quirks", ())),
        weapon_quirks=tuple(values.get("weapon_quirks", ())),
        prose=_texts(layers, "prose", lambda key: key in PROSE_KEYS, prose_remedy, faults),
        other=_texts(layers, "other", is_free, remedy, faults),
        comments=tuple(line if line.startswith("#") else f"# {line}" for line in values.get("comments", ())),
        checksum=values.get("checksum", ""),
    )


def _texts(
    layers: Sequence[Layer[DescribedFile]],
    key: str,
    allowed: Callable[[str], bool],
    remedy: str,
    faults: list[Diagnostic],
) -> tuple[tuple[str, str], ...]:
    """The names and texts under `prose` or `other`, from all the layers."""
    merged: dict[str, list[str]] = {}
    for layer in layers:
        for name, texts in getattr(layer.stated, key).items():
            if key == "other" and name.lower() in IDENTIFYING_KEYS and layer is not layers[-1]:
                continue  # A variant or a configuration is another unit than its base.
            if not allowed(name.lower()):
                at = layer.place(key, name, key=True)
                faults.append(UNKNOWN_KEY(f"`{name}` cannot be a key under `{key}`", at, remedy))
            elif key == "other":
                merged[name.lower()] = texts or [""]
            else:
                merged[name.lower()] = texts
    return grouped((name, text) for name, texts in merged.items() for text in texts)
