"""The typeface and colours of the pages that stand alone."""

import io

from fontTools.ttLib import TTFont

from mechforge.playtest.page_look import web_font
from mechforge.playtest.pages import report_page
from mechforge.playtest.running import playtest
from tests.browser import browsing, needs_browser
from tests.play.forces import frail, roster


def test_the_cut_down_font_keeps_its_licence_gives_up_its_reserved_name_and_is_kept(home):
    made = web_font("Black")
    font = TTFont(io.BytesIO(made))
    names = font["name"]
    assert "Adobe" in names.getDebugName(0)
    assert "SIL Open Font License" in names.getDebugName(13)
    assert not [each for each in names.names if each.nameID not in (0, 13, 14) and "Source" in str(each)]
    assert set(map(ord, "Azé†ł")) <= set(font.getBestCmap())
    assert len(made) < 15_000
    (kept,) = (home / "cache" / "fonts").iterdir()
    kept.write_bytes(b"as it was kept")
    assert web_font("Black") == b"as it was kept"


@needs_browser
def test_a_report_is_dark_on_a_dark_screen_and_light_in_print(tmp_path):
    result = playtest(roster(tmp_path, "A", frail()), roster(tmp_path, "B", frail()), games=2, jobs=1)
    (tmp_path / "report.html").write_text(report_page(result), "utf-8")
    paper = "getComputedStyle(document.body).backgroundColor"
    with browsing() as tab:
        tab.emulate_media(color_scheme="dark")
        tab.goto((tmp_path / "report.html").as_uri())
        loaded = "document.fonts.ready.then((fonts) => [...fonts].map((face) => face.status))"
        assert tab.evaluate(loaded) == ["loaded"] * 3
        assert tab.evaluate(paper) == "rgb(27, 33, 39)"
        tab.emulate_media(media="print")
        assert tab.evaluate(paper) == "rgb(255, 255, 255)"
