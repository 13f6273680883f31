"""The schemas and reference pages are current, and the schemas describe the files that we ship."""

import json
import re
from collections import Counter

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from mechforge.construction.rules import RULES
from mechforge.kinds.vehicle.rules import RULES as VEHICLE_RULES
from tests import reference

BUNDLED = sorted((reference.ROOT / "designs").rglob("*.yaml"))
PAGES = [reference.ROOT / "README.md", *sorted((reference.ROOT / "docs").glob("*.md"))]


def validator(name):
    path = reference.ROOT / "schemas" / f"{name}.schema.json"
    return Draft202012Validator(json.loads(path.read_text("utf-8")))


def test_the_generated_files_are_current():
    stale = [path.name for path, text in reference.generated().items() if path.read_text("utf-8") != text]
    assert stale == [], "run `make reference`"


@pytest.mark.parametrize("rules", [RULES, VEHICLE_RULES], ids=["mechs", "vehicles"])
def test_no_two_kinds_of_finding_share_a_code(rules):
    names = Counter(code.name for code in (*reference.codes().values(), *(rule.code for rule in rules)))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_bundled_file_fits_its_schema_and_states_its_format():
    for path in BUNDLED:
        data = YAML(typ="safe").load(path)
        if path.parent.parent.name == "units":
            # Another kind's statistics have no schema. tests/kinds/test_every_kind.py reads each of them.
            assert (path.name, data["format"], data["kind"]) == (path.name, 1, path.parent.name)
            continue
        kind = {"mechs": "design", "rosters": "roster", "maps": "map"}.get(path.parent.name)
        faults = validator(kind or f"scenario-{data['game']}").iter_errors(data)
        assert (path.name, data["format"], [fault.message for fault in faults]) == (path.name, 1, [])


def test_the_design_schema_offers_locations_and_refuses_a_misspelt_key():
    design = validator("design")
    assert "right_torso" in design.schema["properties"]["equipment"]["properties"]
    assert design.is_valid({"chassis": "A", "tons": 50, "walk": 4, "armor": "max"})
    assert not design.is_valid({"chassis": "A", "tons": 50, "wlak": 4})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_in_the_manual_leads_somewhere(page):
    # A name in code, such as `[Laser](Sqd4)`, is no link.
    text = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.M | re.S)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
