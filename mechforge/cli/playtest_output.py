"""A play-test's result in the terminal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mechforge.cli import console
from mechforge.core.text import counted
from mechforge.playtest.registry import find_game

if TYPE_CHECKING:
    from mechforge.app.playtest import Comparison, Finding, Playtest


def show_result(result: "Playtest") -> None:
    contest, (low, high) = result.contest, result.interval
    game = find_game(contest.game)
    console.say(
        f"{contest.title}: {counted(result.games, 'game')} of {game.title}, seed {result.seed}", bold=True
    )
    console.say("\n".join(contest.terms))
    console.say()
    rows: list[tuple[object, ...]] = [
        (letter, side.name, f"{side.points:,}", bot, f"{wins:,}")
        for letter, side, bot, wins in zip("AB", contest.sides, result.bots, result.wins, strict=True)
    ]
    rows.append(("", "Draws", "", "", f"{result.draws:,}"))
    console.table(("", "Force", game.points_heading, "Bot", "Wins"), rows, right=(2, 4))
    console.say()
    console.say(
        f"A's win rate is {result.win_rate:.1%} (95% interval {low:.1%} to {high:.1%}). {result.verdict}",
        bold=True,
    )
    turns = result.tally.turns
    console.say(f"A game lasts {result.mean_turns:.1f} turns (from {min(turns)} to {max(turns)}).")
    endings = (
        f"{reason} ({count / result.games:.0%})" for reason, count in result.tally.endings.most_common()
    )
    console.say(f"How games ended: {'; '.join(endings)}.")
    console.say()
    units = [
        (
            u.tag,
            u.name,
            f"{u.points:,}",
            f"{u.damage:.1f}",
            f"{u.damage_taken:.1f}",
            f"{u.kills:.2f}",
            f"{u.survival:.0%}",
        )
        for u in result.units
    ]
    console.table(
        ("", "Unit", game.points_heading, "Damage", "Taken", "Kills", "Survives"), units, right=range(2, 7)
    )
    for finding in result.findings:
        show_finding(finding)
    console.say()
    footnotes(result.ignored, contest.notes, contest.left_out, contest.no_effect)


def footnotes(
    ignored: Iterable[str], notes: Iterable[str], left_out: Iterable[str] = (), no_effect: Iterable[str] = ()
) -> None:
    lists = {
        "Left out": left_out,
        "Ignored, having no rule here": ignored,
        "Without effect in this fight, by the rules": no_effect,
    }
    for label, names in lists.items():
        if text := ", ".join(names):
            console.say(f"{label}: {text}.")
    for note in notes:
        console.say(f"Note: {note}.")


def show_finding(finding: "Finding") -> None:
    console.say()
    if finding.long:
        console.say(f"{finding.title}: {counted(len(finding.rows), 'row')}, in --report and --format json.")
        return
    columns = finding.columns
    console.say(finding.title, bold=True)
    console.table(
        [column.heading for column in columns],
        [[column.shown(cell) for column, cell in zip(columns, row, strict=True)] for row in finding.rows],
        right=[number for number, column in enumerate(columns) if column.form],
    )
    if finding.note:
        console.say(finding.note)


def show_comparison(comparison: "Comparison") -> None:
    console.say(f"{comparison.title}, across the scales, seed {comparison.results[0].seed}", bold=True)
    for table in comparison.tables:
        show_finding(table)
    console.say()
    console.say("\n".join(comparison.verdicts), bold=True)
    if comparison.passed_over:
        console.say()
    for name, reason in comparison.passed_over.items():
        console.say(f"{find_game(name).title} was not played: {reason}.")
    for result in comparison.results:
        if result.ignored or result.contest.notes or result.contest.left_out or result.contest.no_effect:
            console.say()
            console.say(find_game(result.contest.game).title, bold=True)
            footnotes(result.ignored, result.contest.notes, result.contest.left_out, result.contest.no_effect)
