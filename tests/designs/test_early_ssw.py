"""The files of early versions of Solaris Skunk Werks, which have no version number and name no tech bases."""

import re

import pytest

from mechforge.rulesets.equipment import Tech
from tests.designs.builder import load
from tests.designs.foreign_files import SSW, item, ssw


def early(text, cockpit="<cockpit>Standard Cockpit</cockpit>"):
    text = re.sub(r'<ssw_savefile_version>.*\n| techbase="\d"|\(IS\) |</?fluff>', "", text)
    return re.sub("<cockpit>.*</cockpit>", cockpit, text)


def test_an_early_file_gives_the_same_design(tmp_path):
    [old], [new] = load(tmp_path, "old.ssw", early(SSW)), load(tmp_path, "new.ssw", SSW)
    assert old.valid
    assert (old.mech.slots, old.mech.identity.prose) == (new.mech.slots, new.mech.identity.prose)


def test_the_cockpit_element_holds_its_kind_and_its_ejection_seat(tmp_path):
    cockpit = '<cockpit ejectionseat="TRUE">Industrial Cockpit</cockpit>'
    [result] = load(tmp_path, "a.ssw", early(ssw(""), cockpit))
    assert result.mech.frame.cockpit.id == "industrial"
    assert result.mech.has("ejection-seat")


def test_bare_names_are_of_the_chassis_tech_base(tmp_path):
    items = item("ER Medium Laser", "LA", 4) + item("Ultra AC/2", "RA", 4) + item("@ Ultra AC/2", "RA", 6)
    [result] = load(tmp_path, "a.ssw", early(ssw(items)).replace("Inner Sphere", "Clan"))
    mech = result.mech
    assert [mount.item.tech for mount in (*mech.weapons, *mech.all("ammunition"))] == [Tech.CLAN] * 3
    assert all(map(mech.frame.has_clan_case, mech.slots))


def test_a_machine_gun_array_needs_no_tech_base(tmp_path):
    [result] = load(tmp_path, "a.ssw", early(ssw(item("MG Array (3 Machine Gun)", "LA", 4))))
    assert len(result.mech.all("mg-array")[0].guns) == 3


@pytest.mark.parametrize(("family", "served"), [("a4srm", ["SRM 2"]), ("a4lrm", ["LRM 5"]), ("a4mml", [])])
def test_artemis_is_switched_on_for_a_family_of_launchers(tmp_path, family, served):
    items = item("SRM-2", "LA", 4) + item("LRM-5", "RA", 4)
    [result] = load(tmp_path, "a.ssw", early(ssw(items, flags=f'{family}="TRUE"')))
    assert [mount.item.name for mount in result.mech.weapons if mount.addon] == served


def test_a_component_may_carry_its_tech_base_in_its_name(tmp_path):
    text = early(ssw("", engine=">(CL) XL Engine")).replace("Inner Sphere", "Mixed")
    [result] = load(tmp_path, "a.ssw", text.replace("Single Heat Sink", "(CL) Double Heat Sink"))
    assert (result.mech.frame.engine.tech, result.mech.frame.sink.tech) == (Tech.CLAN, Tech.CLAN)
