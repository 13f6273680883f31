"""Logs that the first release saved, at least one of each game. Never rewrite these files."""

import json
from pathlib import Path

import pytest

FORMAT_1 = sorted((Path(__file__).with_name("logs") / "format-1").glob("*.jsonl"))


def lines_of(log):
    return [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]


def test_every_game_has_a_stored_log():
    games = {lines_of(log)[0]["game"] for log in FORMAT_1}
    assert games == {"battletech", "alpha-strike", "battleforce2", "planetary-assault", "acs"}


@pytest.mark.parametrize("log", FORMAT_1, ids=lambda path: path.stem)
def test_a_log_of_format_1_opens_whole(run, log):
    result = run("replay", log)
    assert result.exit_code == 0
    shown = [line.strip() for line in result.stdout.splitlines()]
    for line in lines_of(log):
        if line.get("event") not in (None, "phase"):
            assert line["text"] in shown
