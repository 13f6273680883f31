"""The ids in `@pytest.mark.rule` are those that the manual lists."""

import re
from collections import Counter

from tests.reference import ROOT


def listed_ids():
    page = (ROOT / "docs" / "rule-ids.md").read_text("utf-8")
    return re.findall(r"^\| `([^`]+)` \|", page, re.MULTILINE)


def marked_ids():
    found = set()
    for path in (ROOT / "tests").rglob("*.py"):
        for arguments in re.findall(r"mark\.rule\((.*?)\)", path.read_text("utf-8"), re.DOTALL):
            found.update(re.findall(r'"([^"]*)"', arguments))
    return found


def test_every_marker_is_on_the_list():
    assert sorted(marked_ids() - set(listed_ids())) == []


def test_every_listed_rule_has_a_test():
    assert sorted(set(listed_ids()) - marked_ids()) == []


def test_no_id_is_listed_twice():
    assert [rule for rule, count in Counter(listed_ids()).items() if count > 1] == []
