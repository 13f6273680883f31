"""The lists of commands."""

import pytest


@pytest.mark.parametrize(
    ("group", "ending"),
    [((), "build a force, print and play-test."), (("library",), "Master Unit List reply.")],
)
def test_no_summary_is_cut_short(run, group, ending):
    commands = " ".join(run(*group, "--help").output.partition("Commands:")[2].split())
    assert ending in commands
    assert "..." not in commands


@pytest.mark.parametrize(
    ("typed", "meant"), [(("prnt",), "print"), (("play-test",), "playtest"), (("library", "serch"), "search")]
)
def test_a_misspelt_command_gets_the_nearest(run, typed, meant):
    result = run(*typed)
    assert result.exit_code == 2
    assert f"did you mean `{meant}`?" in result.output
