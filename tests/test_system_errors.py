"""Whatever the system refuses is a message, with a remedy only where one would help."""

import errno
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import mechforge
from mechforge.core.diagnostic import InputError
from mechforge.core.files import system_errors_as_messages
from mechforge.core.workers import in_parallel

LONG = "x" * 300
DESIGN = "based_on: Wasp WSP-1A\nmodel: X\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "words",
    [
        ("print", "Wasp WSP-1A", "-o", f"{LONG}.html"),
        ("print", "Wasp WSP-1A", "--format", "html", "-o", LONG),
        ("convert", "Sledge Lance", "--to", "csv", "-o", f"{LONG}.csv"),
        ("convert", "Wasp WSP-1A", "--to", "mtf", "-o", LONG),
        ("new", "Tinker", "-o", f"{LONG}.yaml"),
        ("force", "-o", f"{LONG}.yaml"),
        ("build", "Wasp WSP-1A", "-o", LONG),
        ("tables", "-o", LONG),
        ("replay", f"{LONG}.jsonl"),
        ("validate", f"{LONG}.zip"),
    ],
)
def test_a_name_that_is_too_long_is_a_message(run, words):
    result = run(*words)
    assert (result.exit_code, "error[" in result.output) == (1, True)
    assert "--allow-illegal" not in result.output


def test_a_file_that_cannot_be_looked_at_does_not_stop_the_others():
    verdicts = mechforge.validate(f"{LONG}.mtf", "Wasp WSP-1A")
    assert [verdict["valid"] for verdict in verdicts] == [False, True]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="only Linux has a disk that is always full")
@pytest.mark.parametrize("words", [("--help",), ("validate", "Wasp WSP-1A", "--format", "json")])
def test_output_to_a_full_disk_is_one_message(words):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "mechforge", *words]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    (line,) = result.stderr.strip().splitlines()
    assert (result.returncode, line.startswith("error[system-error]")) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "mechforge", "convert", "Wasp WSP-1A", "--to", "mtf", "-o", "-"]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True, check=False)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, "")


def _die(_task):
    os._exit(9)


def _lose_the_disk(_task):
    raise OSError(errno.EIO, "Input/output error", "design.mtf")


def _run_out_of_memory(_task):
    raise MemoryError


@pytest.mark.parametrize(
    ("work", "code"),
    [(_die, "worker-lost"), (_lose_the_disk, "system-error"), (_run_out_of_memory, "system-error")],
)
def test_a_failure_in_a_worker_is_a_message(work, code):
    with pytest.raises(InputError, match=code), system_errors_as_messages():
        list(in_parallel(work, [1, 2], jobs=2, chunk=1))


def _index_of_mechs(home):
    (index,) = (path for path in (home / "cache").iterdir() if b'"Wasp WSP-1A"' in path.read_bytes())
    return index


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"[" * 100_000,
        lambda data: data.replace(b'"Wasp WSP-1A"', b"12"),
        lambda data: data.replace(b'"WSP-1A", 20', b'"WSP-1A", 90'),
    ],
)
def test_a_damaged_index_is_rebuilt(run, home, damage):
    index = _index_of_mechs(home)
    sound = index.read_bytes()
    assert damage(sound) != sound
    index.write_bytes(damage(sound))
    assert run("validate", "Wasp WSP-1A", "-j", 1).exit_code == 0
    assert index.read_bytes() == sound


def test_the_library_works_where_no_index_can_be_saved(run, home):
    index = _index_of_mechs(home)
    index.unlink()
    index.mkdir()
    assert run("validate", "Wasp WSP-1A", "-j", 1).exit_code == 0


def test_an_archive_that_is_damaged_anywhere_gives_verdicts():
    with zipfile.ZipFile("sound.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.mtf", "chassis:Tinker\n" * 3)
    sound = Path("sound.zip").read_bytes()
    chance = random.Random(1)
    for place in range(len(sound)):
        Path(f"{place}.zip").write_bytes(sound[:place] + bytes([chance.randrange(256)]) + sound[place + 1 :])
    verdicts = mechforge.validate(".")
    assert len(verdicts) > len(sound) / 2
    assert not any(verdict["valid"] for verdict in verdicts)


def test_a_remedy_fits_its_cause():
    with zipfile.ZipFile("damaged.zip", "w") as archive:
        archive.writestr("a.yaml", DESIGN)
    Path("damaged.zip").write_bytes(Path("damaged.zip").read_bytes().replace(b"Wasp", b"Wisp"))
    with zipfile.ZipFile("unusual.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.yaml", DESIGN)
    verdicts = mechforge.validate(
        "missing.zip", "damaged.zip", "unusual.zip", "missing.board", "gone/wasp.txt"
    )
    assert [verdict["diagnostics"][0]["help"] for verdict in verdicts] == [
        "check its path",
        "download or pack it again",
        "unpack the archive and give the folder",
        "check its path",
        "check its path",
    ]


@pytest.mark.parametrize("target", ["mtf", "alpha-strike"])
def test_allow_illegal_is_offered_only_for_an_illegal_design(run, target):
    Path("heavy.yaml").write_text(DESIGN + "heat_sinks: 20\n")
    assert "--allow-illegal" in run("convert", "heavy.yaml", "--to", target).stderr
    assert "--allow-illegal" not in run("convert", "missing.yaml", "--to", target).stderr


def test_build_offers_allow_illegal_only_for_an_illegal_design(run):
    Path("heavy.yaml").write_text(DESIGN + "heat_sinks: 20\n")
    assert "--allow-illegal" in run("build", "heavy.yaml").stderr
    assert "--allow-illegal" not in run("build", "missing.yaml").stderr


def test_a_damaged_archive_is_not_called_an_empty_library(run):
    Path("cut.zip").write_bytes(b"PK")
    assert "download or pack it again" in run("library", "add", "cut.zip", "-j", 1).stderr
