"""What an OmniMech's configurations share with their base, and naming one of them as `FILE#Config`."""

import itertools
import json
import random
from collections import Counter

import pytest

import mechforge
from mechforge.construction import shared_packing
from mechforge.construction.packing import Need, pack
from mechforge.construction.shared_packing import Pods, Steps, pack_shared
from mechforge.core.location import CT, HD, LA, LL, LT, RL, RT
from tests.designs.builder import BARE, checked, faults, load
from tests.designs.foreign_files import HANDS, HEADER, at, item, mtf, ssw

BULKY = {"tons": 75, "structure": "endo steel", "armor_type": "ferro-fibrous", "heat_sinks": "10 double"}
TORSO = ["Engine x3", "Gyro x4", "Engine x3"]


@pytest.fixture
def omni(tmp_path):
    """The results of a bare OmniMech with these configurations, and these changes to its base."""

    def results(configurations, **base):
        text = json.dumps(BARE | base | {"configurations": configurations}, indent=1)
        return load(tmp_path, "omni.yaml", text)

    return results


def gear(**locations):
    return {"equipment": locations}


def lasers(count, *locations):
    return gear(**{location: [f"Small Laser x{count}"] for location in locations})


def fixed_slots(result):
    """How many slots each thing that is not a pod or a system fills in each location."""
    return Counter(
        (location, slot.item.id)
        for location, slots in result.mech.slots.items()
        for slot in slots
        if slot and not slot.pod and slot.item.category != "system"
    )


def errors(result):
    return [found for found in result.diagnostics if found.severity == "error"]


@pytest.mark.rule("CON-OMNI_BASE_SLOTS")
def test_the_base_is_laid_out_once_with_room_for_every_configuration(omni):
    # Of 47 free slots, lasers in the arms claim 16 and in the center torso and head 3. The base needs 28.
    arms, middle = omni(
        {"Arms": lasers(8, "LA", "RA"), "Middle": gear(CT="Large Laser", HD="Flamer")}, **BULKY
    )
    assert arms.valid
    assert middle.valid
    assert fixed_slots(arms) == fixed_slots(middle)
    assert fixed_slots(arms).total() == 28
    assert {location for location, _ in fixed_slots(arms)} == {LT, RT, LL, RL}


@pytest.mark.rule("CON-OMNI_BASE_SLOTS")
def test_one_slot_too_many_is_refused_and_only_the_configurations_that_clash_are_named(omni):
    results = omni({"Bare": {}, "Arms": lasers(8, "LA", "RA"), "Legs": lasers(2, "LL", "RL")}, **BULKY)
    assert [faults(result) for result in results] == [["omni-no-shared-layout"]] * 3
    [fault] = {found for result in results for found in errors(result)}
    assert fault.message.startswith("configurations `Arms` and `Legs` cannot")


@pytest.mark.rule("CON-OMNI_BASE_SLOTS")
def test_the_base_leaves_whole_gaps_for_a_configurations_heat_sinks(omni):
    # The engine holds 12 sinks. Six more take 18 of the 19 slots that the base leaves, in runs of three.
    results = omni({"Bare": {}, "Cool": {"heat_sinks": 18}, "Armed": lasers(6, "LA")}, **BULKY)
    assert all(result.valid for result in results)
    assert fixed_slots(results[0]) == fixed_slots(results[1]) == fixed_slots(results[2])


@pytest.mark.rule("CON-OMNI_BASE_SLOTS")
def test_a_configuration_that_places_the_bases_slots_places_them_for_all(omni):
    in_head = gear(HD=["Endo Steel"])
    bare, placing = omni({"Bare": {}, "A": in_head}, structure="endo steel")
    assert fixed_slots(bare) == fixed_slots(placing)
    assert fixed_slots(bare)[HD, "endo-steel"] == 1
    results = omni({"A": in_head, "B": lasers(1, "HD")}, structure="endo steel")
    assert faults(results[0]) == ["omni-no-shared-layout"]


def test_a_configuration_that_cannot_be_built_alone_spoils_no_other(omni):
    bare, crammed = omni({"Bare": {}, "Crammed": lasers(7, "LA", "RA", "LT")}, **BULKY)
    assert (faults(bare), faults(crammed)) == ([], ["no-room"])


def test_the_search_agrees_with_trying_every_layout():
    chance = random.Random(1)
    places = (LT, RT, LA, CT)

    def needs(most):
        zones = (places, places, places[:2], places[1:])
        return [Need(chance.randint(1, 3), (chance.choice(zones),)) for _ in range(chance.randint(1, most))]

    def suits(base, homes, pods):
        free = dict(pods.free)
        for need, home in zip(base, homes, strict=True):
            free[home] -= need.size
        return min(free.values()) >= 0 and pack(pods.needs, free) is not None

    answers = Counter()
    for _ in range(200):
        base = needs(4)
        all_pods = [Pods(needs(3), {place: chance.randint(1, 5) for place in places}) for _ in range(3)]
        every_layout = itertools.product(*(need.tiers[0] for need in base))
        possible = any(all(suits(base, homes, pods) for pods in all_pods) for homes in every_layout)
        found = pack_shared(base, all_pods, Steps())
        assert (found is not None) == possible
        assert found is None or all(suits(base, found, pods) for pods in all_pods)
        answers[possible] += 1
    assert min(answers[True], answers[False]) > 30


def test_a_search_that_reaches_its_limit_claims_no_clash(omni, monkeypatch):
    monkeypatch.setattr(shared_packing, "MOST_STEPS", 1)
    bare, _ = omni({"Bare": {}, "Arms": lasers(8, "LA", "RA")}, **BULKY)
    assert "too many ways" in errors(bare)[0].message


@pytest.mark.rule("CON-OMNI_FIXED_ONLY")
@pytest.mark.parametrize(
    ("added", "base"),
    [
        (gear(anywhere="Blue Shield Particle Field Damper"), {}),
        (gear(LT="MASC"), {}),
        (gear(LT="MASC (fixed)"), {}),
        (gear(LT="HarJel II"), {"tech": "clan"}),
        (gear(LT="HarJel III"), {"tech": "clan"}),
        (gear(LT=["Shoulder Turret", "Medium Laser (turret)"]), {}),
        (gear(LT=["Quad Turret", "Medium Laser (turret)"]), {"body": "quad"}),
        (gear(CT="RISC Emergency Coolant System"), {}),
        (gear(LT="Drone Operating System"), {}),
        (gear(anywhere="Smart Robotic Control System"), {}),
    ],
)
def test_some_items_belong_only_in_the_base(omni, added, base):
    assert omni({"A": {}}, **base, **added)[0].valid
    assert faults(omni({"A": added}, **base)[0]) == ["omni-fixed-only"]


@pytest.mark.rule("CON-OMNI_BASE_KEPT")
@pytest.mark.parametrize(
    ("pinned", "expected"),
    [
        (["Flamer", "Medium Laser (rear)"], []),
        (["Flamer"], ["omni-base-changed"]),
        (["Medium Laser"], ["omni-base-changed"]),
        (["Medium Laser (rear) (armored)"], ["omni-base-changed"]),
    ],
)
def test_pinned_slots_keep_the_bases_items(omni, pinned, expected):
    [result] = omni({"A": {"slots": {"CT": TORSO + pinned}}}, **gear(CT=["Medium Laser (rear)"]))
    assert faults(result) == expected
    assert all(mount.pod for mount in result.mech.all("flamer"))


@pytest.mark.rule("CON-OMNI_FIXED_JETS")
def test_a_configuration_keeps_the_bases_jets_and_adds_pods(omni):
    same, more, fewer, other = omni(
        {"A": {}, "B": {"jump": 4}, "C": {"jump": 1}, "D": {"jump_type": "improved"}}, jump=2
    )
    assert (faults(same), faults(more)) == ([], [])
    assert faults(fewer) == faults(other) == ["omni-fixed-jets"]
    assert sorted(jet.pod for jet in more.mech.all("jump-jet")) == [False, False, True, True]
    assert fixed_slots(same) == fixed_slots(more)
    assert omni({"A": {"jump": 4, "jump_type": "improved"}})[0].valid


def test_added_heat_sinks_are_pods_whether_listed_or_not(omni):
    # The engine holds 8 of the base's 10.
    counted, listed = omni({"A": {"heat_sinks": 13}, "B": {"heat_sinks": 13, **gear(HD="Heat Sink")}})
    for result in (counted, listed):
        assert sorted(sink.pod for sink in result.mech.all("heat-sink")) == [False, False, True, True, True]
    assert fixed_slots(counted) == fixed_slots(listed)


@pytest.mark.rule("CON-OMNI_FREE_SINKS")
def test_the_engines_free_sinks_are_not_pods():
    assert faults(checked(omni=True, heat_sinks=11, LT=["Heat Sink (pod)"])) == []
    result = checked(omni=True, heat_sinks=10, LT=["Heat Sink (pod)"])
    assert faults(result) == ["omni-free-sinks"]
    assert result.valid


@pytest.mark.rule("CON-OMNI_FIXED_MARK")
def test_a_configuration_marks_nothing_as_fixed(omni):
    plain, marked = omni(
        {"A": gear(LT="Flamer"), "B": gear(LT="Flamer (fixed)")}, **gear(RT="Flamer (fixed)")
    )
    assert (faults(plain), faults(marked)) == ([], ["omni-fixed-mark"])
    assert marked.valid


@pytest.mark.rule("CON-INDUSTRIAL_OMNI")
def test_an_industrial_mech_is_no_omnimech(omni):
    assert faults(checked(structure="industrial")) == []
    assert faults(checked(structure="industrial", omni=True)) == ["industrial-omnimech"]
    assert faults(omni({"A": {}}, structure="industrial")[0]) == ["industrial-omnimech"]


@pytest.mark.rule("CON-OMNI_ENGINE_SINKS")
@pytest.mark.parametrize(("stated", "expected"), [(9, []), (8, ["omni-engine-sinks"])])
def test_the_engine_holds_no_more_sinks_than_an_mtf_file_states(tmp_path, stated, expected):
    # Nine of the Anvilback's 18 heat sinks are in slots.
    header = HEADER.replace("Biped", "Biped Omnimech") + f"base chassis heat sinks:{stated}\n"
    [result] = load(tmp_path, "a.mtf", mtf(header))
    assert [found.code for found in errors(result)] == expected


def loadout(name, content=""):
    return f'<loadout name="{name}">{HANDS}{content}</loadout>\n'


@pytest.mark.rule("CON-OMNI_FIXED_JETS", "CON-OMNI_FIXED_ONLY", "CON-OMNI_BASE_KEPT")
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (item("(IS) Medium Laser", "LA", 4), []),
        ('<jumpjets number="3"><type>Standard Jump Jet</type></jumpjets>', ["omni-fixed-jets"]),
        (item("(IS) MASC", "LA", 4), ["omni-fixed-only"]),
        ('<heatsinks number="17"><type>Single Heat Sink</type></heatsinks>', ["omni-base-changed"]),
        (f'<heatsinks number="19"><type>Single Heat Sink</type>{at(("LA", 4))}</heatsinks>', []),
    ],
)
def test_the_loadouts_of_an_ssw_file_keep_their_base(tmp_path, content, expected):
    [result] = load(tmp_path, "a.ssw", ssw("", loadout("A", content)))
    assert [found.code for found in errors(result)] == expected


def test_a_fault_names_its_configuration_and_the_bases_is_shown_once(omni, run, tmp_path):
    _, second = omni({"A": {}, "B": gear(LT="Flamr")}, armor={"head": 10})
    messages = [found.message for found in errors(second)]
    assert messages[0].startswith("head has 10 armor points")
    assert messages[1].startswith("configuration B: ")
    for command in (["validate"], ["show"], ["convert", "--to", "alpha-strike"]):
        assert run(*command, tmp_path / "omni.yaml").output.count("head has 10 armor points") == 1


@pytest.fixture
def folder(omni, tmp_path, monkeypatch):
    """The current folder, with a YAML and an .ssw OmniMech."""
    omni({"Prime": lasers(1, "RA"), "A": lasers(2, "RA"), "A+": lasers(3, "RA")}, model="T-1")
    (tmp_path / "old.ssw").write_text(ssw("", loadout("Prime") + loadout("B")))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def names(*inputs):
    return [result["name"] for result in mechforge.validate(*inputs)]


def test_a_configuration_is_named_after_its_file(folder):
    assert names("omni.yaml#A", "omni.yaml#a+", "omni.yaml#T-1 prime", "old.ssw#B") == [
        "Testbed T-1 A",
        "Testbed T-1 A+",
        "Testbed T-1 Prime",
        "Anvilback ANV-1 B",
    ]


def test_an_unknown_configuration_lists_those_there_are(folder):
    # `Prime` ends in an E, and is still not configuration E.
    [result] = mechforge.validate("omni.yaml#E")
    [found] = result["diagnostics"]
    assert found["code"] == "unknown-configuration"
    assert "`Prime`, `A` and `A+`" in found["message"]


@pytest.mark.parametrize("name", ["mech #2.yaml", "omni.yaml#A.yaml"])
def test_a_file_may_have_a_hash_in_its_name(folder, name):
    (folder / name).write_text((folder / "omni.yaml").read_text())
    assert len(names(name)) == 3
    assert names(f"{name}#A") == ["Testbed T-1 A"]
    (folder / "variant.yaml").write_text(f'based_on: "{name}#A+"\nmodel: X')
    assert len(load(folder, "variant.yaml", (folder / "variant.yaml").read_text())[0].mech.weapons) == 3


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("force.yaml", "units:\n  - omni.yaml#A\n  - design: old.ssw#B\n"),
        ("force.csv", "design\nomni.yaml#A\nold.ssw#B\n"),
    ],
)
@pytest.mark.parametrize("saved", ["saved.yaml", "saved.csv"])
def test_a_roster_names_configurations_and_keeps_them_when_saved(folder, run, name, text, saved):
    (folder / name).write_text(text)
    (folder / "kept").mkdir()
    assert run("convert", name, "--to", saved.partition(".")[2], "-o", f"kept/{saved}").exit_code == 0
    shown = run("convert", f"kept/{saved}", "--to", "alpha-strike")
    assert shown.exit_code == 0
    for design in ("Testbed T-1 A ", "Anvilback ANV-1 B"):
        assert design in shown.output


def test_a_scenario_names_configurations_from_its_own_folder(folder, run):
    (folder / "games").mkdir()
    (folder / "games/duel.yaml").write_text(
        "game: alpha-strike\nattacker:\n  force: ../omni.yaml#A\ndefender:\n  force: [../old.ssw#B]\n"
    )
    played = run("playtest", "games/duel.yaml", "--games", "2", "-j", "1")
    assert played.exit_code == 0
    assert "Testbed T-1 A" in played.output
