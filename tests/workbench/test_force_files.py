"""The routes by which other screens start a force, copy one and add a unit to one."""

import shutil

from mechforge.core.files import bundled

TWO_LANCES = """\
name: Hammers  # since 3020
formations:
  - name: First Lance
    units:
      - {design: Archer ARC-2R, count: 4}
  - name: Second Lance
    units:
      - Locust LCT-1V  # needs paint
"""


def test_a_new_force_takes_no_other_file_s_place(served):
    assert served.ask("/force/new", {"name": "Red: One"})["address"].startswith("/force?file=Red")
    served.ask("/force/new", {"name": "Red: One"})
    texts = [path.read_text() for path in served.folder.iterdir()]
    assert texts == ["format: 1\nname: 'Red: One'\nunits: []\n"] * 2


def test_a_unit_joins_the_lance_that_has_room(served):
    file = served.folder / "hammers.yaml"
    file.write_text(TWO_LANCES)
    answer = served.ask("/force/add", {"input": "Atlas AS7-D", "force": "hammers.yaml"})
    assert answer == {"address": "/force?file=hammers.yaml", "said": "Added Atlas AS7-D to Second Lance."}
    assert file.read_text() == TWO_LANCES + "      - Atlas AS7-D\n"


def test_a_unit_starts_a_new_force(served):
    served.ask("/force/add", {"input": "Atlas AS7-D", "force": "", "name": "Solo"})
    assert (served.folder / "Solo.yaml").read_text() == "format: 1\nname: Solo\nunits:\n  - Atlas AS7-D\n"


def test_an_own_design_is_written_as_a_path_from_the_roster(served):
    shutil.copy(next(bundled("designs").rglob("Atlas*AS7-D.yaml")), served.folder / "mine.yaml")
    file = served.folder / "forces" / "hammers.yaml"
    file.parent.mkdir()
    file.write_text(TWO_LANCES)
    served.ask("/force/add", {"input": "mine.yaml", "force": "forces/hammers.yaml"})
    assert file.read_text() == TWO_LANCES + "      - ../mine.yaml\n"


def test_a_force_is_not_added_as_a_unit(served):
    assert "choose one unit" in served.ask("/force/add", {"input": "Anvil Company"})["problem"]
    assert list(served.folder.iterdir()) == []


def test_a_bundled_force_is_copied_with_its_comments(served):
    assert served.ask("/force/copy", {"input": "Anvil Company"}) == {
        "address": "/force?file=Anvil+Company.yaml"
    }
    original = bundled("designs") / "rosters" / "Anvil Company.yaml"
    assert (served.folder / "Anvil Company.yaml").read_text() == original.read_text()


def test_a_spreadsheet_is_copied_as_yaml(served):
    (served.folder / "Scouts.csv").write_text("Design,Pilot\nLocust LCT-1V,Ada\n")
    served.ask("/force/copy", {"input": "Scouts.csv"})
    assert "{design: Locust LCT-1V, pilot: Ada}" in (served.folder / "Scouts.yaml").read_text()


def test_a_pasted_link_is_saved_as_a_roster(served):
    link = "https://mekbay.com/?name=Anvil&units=Alpha~BMAtlas_AS7D:3:4,BMArcher_ARC2R"
    assert served.ask("/force/paste", {"text": f" {link}\n"}) == {"address": "/force?file=Anvil.yaml"}
    assert "{design: Atlas AS7-D, gunnery: 3, piloting: 4}" in (served.folder / "Anvil.yaml").read_text()


def test_a_pasted_roster_keeps_its_comments(served):
    served.ask("/force/paste", {"text": TWO_LANCES, "name": "Mallets"})
    assert (served.folder / "Mallets.yaml").read_text() == TWO_LANCES.replace("Hammers", "Mallets")


def test_what_is_not_read_of_a_pasted_text_is_named(served):
    text = "Here is my list, with thanks\nhttps://mekbay.com/?units=BMAtlas_AS7D\n"
    assert "Here is my list" in served.ask("/force/paste", {"text": text})["findings"]


def test_nothing_is_saved_of_an_empty_paste(served):
    assert "list of names first" in served.ask("/force/paste", {"text": " \n"})["problem"]
    assert list(served.folder.iterdir()) == []
