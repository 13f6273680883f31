"""A write is whole or not at all, and leaves the player's links, modes and read-only files as they were."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.core.files import read_bytes, write_file

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="links, modes and devices are POSIX's")


def refusal(path):
    with pytest.raises(InputError) as raised:
        write_file(path, "new")
    (found,) = raised.value.diagnostics
    assert (found.code, found.file) == ("file-unwritable", str(path))
    return found


@posix_only
@pytest.mark.parametrize("target_exists", [True, False])
def test_a_write_goes_through_a_link(tmp_path, target_exists):
    target = tmp_path / "shared" / "lance.yaml"
    target.parent.mkdir()
    if target_exists:
        target.write_text("old")
    link = tmp_path / "lance.yaml"
    link.symlink_to(target)
    write_file(link, "new")
    assert link.is_symlink()
    assert target.read_text() == "new"


@posix_only
def test_a_link_that_leads_to_itself_is_refused(tmp_path):
    link = tmp_path / "loop.yaml"
    link.symlink_to(link)
    assert "leads back to itself" in refusal(link).help
    assert link.is_symlink()


def test_a_read_only_file_is_kept(tmp_path):
    path = tmp_path / "lance.yaml"
    path.write_text("old")
    path.chmod(0o444)
    assert refusal(path).message == "the file is read-only"
    assert path.read_text() == "old"


@posix_only
def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "secret.yaml"
    path.write_text("old")
    path.chmod(0o600)
    write_file(path, "new")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    try:
        write_file(pipe, "new")
        assert os.read(reader, 10) == b"new"
    finally:
        os.close(reader)
    assert pipe.is_fifo()


@pytest.mark.parametrize(
    ("number", "advice"),
    [(errno.ENOSPC, "free some space"), (errno.EACCES, "permissions"), (errno.EIO, "")],
)
def test_a_failed_write_leaves_the_old_file_and_advises_only_what_would_help(
    tmp_path, monkeypatch, number, advice
):
    path = tmp_path / "lance.yaml"
    path.write_text("old")

    def fail_halfway(draft, _data):
        draft.write_text("ne")
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "write_bytes", fail_halfway)
    found = refusal(path)
    assert os.strerror(number) in found.message
    assert advice in found.help
    assert bool(advice) == bool(found.help)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("lance.yaml", "old")]


@posix_only
@pytest.mark.parametrize(
    ("name", "advice"),
    [("x" * 300, "shorter name"), ("plain/lance.yaml", "part of it is a file"), ("folder", "not a folder")],
    ids=["long", "under a file", "folder"],
)
def test_a_bad_path_gets_its_own_remedy_when_written_or_read(tmp_path, name, advice):
    (tmp_path / "plain").touch()
    (tmp_path / "folder").mkdir()
    assert advice in refusal(tmp_path / name).help
    with pytest.raises(InputError, match=advice):
        read_bytes(tmp_path / name, 100)
