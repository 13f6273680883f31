"""The play-test screen, as a player uses it. Its forces fall at the first hit, so that games are short."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from mechforge.app.play_choices import PlayChoices, load_players, set_up
from mechforge.app.workspace import Workspace
from tests.browser import PHONE
from tests.play.forces import frail, roster_file
from tests.workbench.served import scrolls_sideways, settled, unlabelled_controls
from tests.workbench.test_print import MARKUP, save_overweight_design

QUICK = ("--jobs", 1, "--format", "json")


@pytest.fixture
def pair(served):
    reds = roster_file(served.folder, "Reds", frail(), frail(f"'{MARKUP}'"))
    reds.write_text(reds.read_text().replace("name: Reds", f"name: 'Reds {MARKUP}'"))
    return reds, roster_file(served.folder, "Blues", frail())


def downloaded(tab, name):
    with tab.expect_download() as download:
        tab.get_by_role("link", name=name).click()
    return download.value.path().read_text("utf-8")


def job_of(tab):
    return parse_qs(urlsplit(tab.url).query)["job"][0]


def played(served, **choices):
    """The job of a test that is played to its end, and the HTML of its outcome."""
    job = served.ask("/playtest/start", choices)["job"]
    assert served.finish(job)["state"] == "done"
    return job, served.ask("/playtest/view", job=job, **choices)["regions"]["outcome"]


def replay_of(served, job, **wanted):
    replay = served.ask("/playtest/replay", {"job": job, **wanted})["job"]
    assert served.finish(replay)["state"] == "done"
    frame = served.ask("/playtest/replay", job=replay)["html"]
    return served.client.get(re.search(r'src="([^"]+)"', frame)[1]).text


def result_of(served, **choices):
    """The JSON of a test that is played to its end."""
    _, outcome = played(served, **choices)
    return served.client.get(re.search(r'href="([^"]+\.json)', outcome)[1]).json()


def latest_headline(served):
    return re.search('class="fine">([^<]+)', served.ask("/playtest/earlier")["earlier"])[1]


def ready_for(**chosen):
    workspace = Workspace()
    choices = PlayChoices(**chosen)
    return set_up(load_players(workspace, choices, str), choices, workspace.settings)


def test_a_fight_gives_the_commands_result_and_replays(tab, served, pair, run, tmp_path):
    tab.goto("/playtest")
    for side, name in ("Side A", "Reds"), ("Side B", "Blues"):
        tab.get_by_role("combobox", name=side).fill(name)
        tab.keyboard.press("Enter")
        expect(tab).to_have_url(re.compile(name))
    expect(tab.get_by_role("cell", name=MARKUP)).to_be_visible()
    expect(tab.get_by_role("radio", name="Alpha Strike")).to_be_checked()
    tab.get_by_label("Edition").select_option("Alpha Strike: Commander's Edition")
    tab.get_by_text("More: games").press("Enter")
    tab.get_by_label("Games", exact=True).fill("6")
    tab.get_by_label("Seed").fill("5")
    tab.get_by_label("B's bot").select_option("Closes in")
    tab.get_by_role("button", name="Play 6 games").press("Enter")

    report = tab.frame_locator("iframe[title='The report']")
    expect(report.get_by_text("6 games of Alpha Strike")).to_contain_text("Commander's Edition")
    log = tmp_path / "game.jsonl"
    flags = ("--games", 6, "--seed", 5, "--edition", "modern", "--bot-b", "rusher", "--log-game", 4)
    said = run("playtest", *pair, *flags, "--log", log, *QUICK)
    assert json.loads(downloaded(tab, "Figures")) == json.loads(said.stdout)
    assert "6 games of Alpha Strike" in downloaded(tab, "Download the Report")
    tab.set_viewport_size(PHONE)
    tab.wait_for_function(
        "() => [...document.querySelectorAll('iframe')].every((each) =>"
        " Math.abs(each.contentDocument.body.scrollHeight - each.clientHeight) < 2)"
    )
    assert (unlabelled_controls(tab), scrolls_sideways(tab)) == ([], False)

    tab.get_by_role("tab", name="Replay").click()
    tab.get_by_label("Game number").fill("4")
    tab.keyboard.press("Enter")
    tab.wait_for_function("() => document.activeElement.title === 'The replay'")
    tab.keyboard.press("ArrowDown")
    replay = tab.frame_locator("iframe[title='The replay']")
    expect(replay.locator("#where")).to_contain_text("Turn 1")
    tab.reload()
    expect(replay.get_by_text("game 4 of seed 5")).to_be_visible()
    assert downloaded(tab, "Game log") == log.read_text("utf-8")
    assert (unlabelled_controls(tab), scrolls_sideways(tab)) == ([], False)

    tab.get_by_label("Edition").select_option("Your usual one")
    expect(tab.get_by_role("region", name="What will be played")).to_contain_text("Box Set")
    expect(tab.get_by_role("link", name="in 6 games")).to_contain_text(MARKUP)
    tab.go_back()
    expect(replay.get_by_text("game 4 of seed 5")).to_be_visible()

    tab.get_by_role("button", name="Keep in my folder").click()
    tab.get_by_role("link", name="game 4.jsonl").click()
    expect(tab.get_by_text("A saved game")).to_be_visible()
    expect(replay.get_by_text("game 4 of seed 5")).to_be_visible()
    assert [kept.read_bytes() for kept in served.folder.glob("*.jsonl")] == [log.read_bytes()]


def test_a_running_test_is_found_again_and_stopped_with_its_result_kept(tab, pair):
    tab.goto("/playtest?a=Reds.yaml&b=Blues.yaml&games=100000")
    tab.get_by_role("button", name="Play 100,000 games").click()
    chart = tab.get_by_role("img", name="A's win rate and its interval")
    expect(chart).to_be_visible()
    tab.goto("/playtest")
    tab.get_by_role("link", name="Running").click()
    expect(chart).to_be_visible()
    expect(tab.get_by_role("combobox", name="Side B")).to_have_value("Blues")
    tab.set_viewport_size(PHONE)
    assert (unlabelled_controls(tab), scrolls_sideways(tab)) == ([], False)
    tab.get_by_role("button", name="Stop").click()
    expect(tab.frame_locator("iframe").get_by_text("The run was stopped early")).to_be_visible()
    figures = json.loads(downloaded(tab, "Figures"))
    assert figures["interrupted"]
    assert 2 <= figures["games"] < 100_000

    tab.goto(tab.url.replace(job_of(tab), "forgotten"))
    settled(tab)
    expect(tab.get_by_text("no longer has that result")).to_be_visible()
    expect(tab.get_by_role("button", name="Play 100,000 games")).to_be_enabled()


def test_a_rating_is_the_commands(served, run):
    rated = result_of(served, mode="rate", a="Wasp WSP-1A", against="Locust LCT-1V", squad_games=2, seed=3)
    said = run("rate", "Wasp WSP-1A", "--against", "Locust LCT-1V", "--games", 2, "--seed", 3, *QUICK)
    assert rated == json.loads(said.stdout)


def test_every_game_that_suits_is_played(served):
    job, outcome = played(served, a="Tongs Lance", b="Spark Lance", game="all", games=1, bot_b="random")
    assert re.findall(r'<option value="([\w-]+)"', outcome) == ["battletech", "alpha-strike", "battleforce2"]
    assert "Edition: BattleForce 2 Rulebook" in replay_of(served, job, of="battleforce2")


@pytest.mark.parametrize(
    ("game", "edition"),
    [("planetary-assault", "BattleForce 2 Rulebook"), ("acs", "Abstract Combat System Open Beta")],
)
def test_the_largest_games_are_played_and_replayed(served, game, edition):
    job, _ = played(served, a="Anvil Company", b="Hammer Company", game=game, games=1)
    assert edition in latest_headline(served)
    assert f"Edition: {edition}" in replay_of(served, job)
    assert "from 1 to 1" in served.ask("/playtest/replay", {"job": job, "number": 2})["problem"]


def test_a_lopsided_fight_stops_early_and_offers_only_the_winners_win_to_watch(served, pair):
    _, outcome = played(served, a="Blues.yaml", b="Atlas AS7-D", bot_a="random", until=10)
    assert re.findall(r'data-number="(\d+)">([^<]+)', outcome) == [("1", "A win for B")]
    # With no win in n games, the interval runs from 0 to 3.84 / (n + 3.84), which is under 20% from 16 on.
    assert latest_headline(served) == "Alpha Strike Box Set: A scores 0% (0% to 19%) in 16 games."


def test_a_scenario_is_played_with_a_force_of_ones_own(served, pair):
    result = result_of(served, scenario="Meet and Greet", own="Blues.yaml", a="Reds.yaml", games=1)
    assert [side["name"] for side in result["sides"]] == ["Blues", "Northwind Highlanders"]


def test_an_illegal_design_plays_only_when_that_is_asked_for(served):
    save_overweight_design(served.folder)
    choices = {"a": "heavy.yaml", "b": "Wasp WSP-1A"}
    regions = served.ask("/playtest/view", **choices)["regions"]
    assert "This cannot be played" in regions["outcome"]
    assert 'href="/lab?file=heavy.yaml"' in regions["outcome"]
    assert "Let illegal designs play" in regions["options"]
    assert "heavy.yaml" in served.ask("/playtest/start", choices)["problem"]
    regions = served.ask("/playtest/view", allow_illegal=True, **choices)["regions"]
    assert "is used all the same" in regions["outcome"]
    assert "Play 400 games" in regions["options"]


def test_a_damaged_log_is_refused_with_its_line(served):
    (served.folder / "cut.jsonl").write_text('{"format": 2, "kind": "mechforge log"')
    news = served.finish(served.ask("/playtest/log", {"file": "cut.jsonl"})["job"])
    assert news["state"] == "failed"
    assert "cut.jsonl, line 1" in news["findings"]
    assert "outside-folder" in served.ask("/playtest/log", {"file": "../cut.jsonl"})["problem"]


def test_a_game_or_bot_that_there_is_not_gives_way():
    ready = ready_for(a="Wasp WSP-1A", b="Locust LCT-1V", game="chess", bot_a="nobody", bot_b="random")
    assert [game.name for game in ready.games if game.suits] == ["battletech", "alpha-strike"]
    assert (ready.request.game, ready.request.bots) == ("alpha-strike", ("tactical", "random"))


def test_the_usual_game_suits_the_forces_and_any_other_may_be_chosen():
    regiments = {"a": "Forge Regiment", "b": "Bellows Regiment"}
    assert ready_for(**regiments).request.game == "planetary-assault"
    assert ready_for(**regiments, game="alpha-strike").request.game == "alpha-strike"


def test_a_lone_side_is_offered_rivals_of_about_its_points(served):
    def rivals(**side):
        outcome = served.ask("/playtest/view", **side)["regions"]["outcome"]
        return re.findall(r'href="/playtest\?(a=[^"]+)"', outcome)

    # The published Battle Values are 1,363 for the Marauder, 1,335 for the Thunderbolt, 1,897 for the Atlas.
    for_a_marauder = rivals(a="Marauder MAD-3R")
    assert "a=Marauder+MAD-3R&amp;b=Thunderbolt+TDR-5S" in for_a_marauder
    assert not [each for each in for_a_marauder if re.search("b=(Atlas|Marauder)", each)]
    assert rivals(b="Forge Regiment") == ["a=Bellows+Regiment&amp;b=Forge+Regiment"]


def test_a_scenario_cannot_be_a_side(served):
    assert "cannot be a side" in served.ask("/playtest/view", a="Meet and Greet")["problem"]


def test_nothing_can_be_started_with_one_side():
    ready = ready_for(a="Wasp WSP-1A")
    assert (ready.request, ready.findings) == (None, [])
