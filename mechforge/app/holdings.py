"""What a player's folder holds: each file that MechForge reads, with a verdict on it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mechforge.app.design_results import Result
from mechforge.app.folder import Folder, is_yaml
from mechforge.app.validate import ValidateRequest, design_verdict, validate
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import InputError
from mechforge.core.files import read_bytes
from mechforge.formats.detect import ROSTER_SUFFIXES
from mechforge.formats.outputs import FileKind, kind_held
from mechforge.formats.sources import DESIGN_SUFFIXES, Source, split_configuration
from mechforge.library.batch import designs_of
from mechforge.library.entry import Entry, entry_of
from mechforge.library.index import Library
from mechforge.library.loading import LARGEST_YAML

MOST_FILES = 500
"""More than this belong in a library, which is indexed."""
MOST_LOOKED_AT = 20_000
"""Files and folders of any kind. The folder may be a player's whole home."""

_LISTED_KINDS = ("design", "roster", "scenario", "map", "game log", "archive")
_ENDINGS = (*DESIGN_SUFFIXES, *ROSTER_SUFFIXES, ".board", ".jsonl", ".zip")


class OwnFile(NamedTuple):
    """A file in the folder. `stamp` changes when it does. One that `stands_alone` names no other."""

    path: str
    kind: FileKind
    stamp: tuple[int, ...]
    stands_alone: bool

    @property
    def changed(self) -> int:
        """When it was last written, in nanoseconds."""
        return self.stamp[0]

    @property
    def is_yaml(self) -> bool:
        return is_yaml(self.path)


class Listing(NamedTuple):
    """A folder's files, those at its top first. It `is_cut_short` if there are more than the limits."""

    files: list[OwnFile]
    is_cut_short: bool


class OwnDesign(NamedTuple):
    """A design in the folder. `input` is its file's path, and for an OmniMech `#` and its configuration."""

    input: str
    entry: Entry

    @property
    def source(self) -> Source:
        """Its file's path in the folder, and its configuration."""
        return split_configuration(self.input)


class Verdict(NamedTuple):
    """What `validate` says of a file: a result for each design in it, or one for a force, scenario or map."""

    results: list[Result]
    designs: list[OwnDesign]


class Holdings:
    """The files of one folder. What is found of each is kept until it changes."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._files: dict[str, OwnFile] = {}
        self._verdicts: dict[str, tuple[object, Verdict]] = {}
        self._library: Library | None = None

    def listing(self) -> Listing:
        """The files as they are now."""
        files: list[OwnFile] = []
        is_cut_short = False
        for number, file in enumerate(self._everything()):
            if number >= MOST_LOOKED_AT or len(files) >= MOST_FILES:
                is_cut_short = True
                break
            if file.name.lower().endswith(_ENDINGS) and (own := self._own_file(file)):
                files.append(own)
        self._files = {own.path: own for own in files}
        return Listing(files, is_cut_short)

    def designs(self, workspace: Workspace) -> list[OwnDesign]:
        """Every design in the folder that can be read, legal or not."""
        files = [own for own in self.listing().files if own.kind == "design"]
        return [design for own in files for design in self.verdict(workspace, own).designs]

    def verdict(self, workspace: Workspace, own: OwnFile) -> Verdict:
        """The verdict on a design, roster, scenario or map of the latest listing."""
        verdict = self.known_verdict(workspace, own)
        if verdict is None:
            verdict = self._judge(workspace, own)
            self._verdicts[own.path] = (self._state_of(own), verdict)
        return verdict

    def known_verdict(self, workspace: Workspace, own: OwnFile) -> Verdict | None:
        """The verdict on a file, if it has been reached already and still holds."""
        if self._library is not workspace.library:
            self._library = workspace.library
            self._verdicts.clear()
        state, verdict = self._verdicts.get(own.path, (None, None))
        return verdict if state == self._state_of(own) else None

    def _state_of(self, own: OwnFile) -> object:
        # A force, or a design that is based on another, may change with any other file.
        others = () if own.stands_alone else tuple(self._files.values())
        return (own, hash(others))

    def _judge(self, workspace: Workspace, own: OwnFile) -> Verdict:
        file = str(self.folder.root / own.path)
        if own.kind != "design":
            return Verdict(list(validate(workspace, ValidateRequest((file,)))), [])
        verdict = Verdict([], [])
        for checked in designs_of(file, workspace.settings, workspace.library):
            verdict.results.append(design_verdict(checked, workspace.settings))
            if entry := entry_of(checked, Source(file), workspace.ruleset):
                given = f"{own.path}#{checked.configuration}" if checked.configuration else own.path
                verdict.designs.append(OwnDesign(given, entry))
        return verdict

    def _everything(self) -> Iterator[Path]:
        """Each file and folder that is not hidden, in a library or behind a link, the shallowest first."""
        libraries = self.folder.libraries_within()
        waiting = [self.folder.root]
        for within in waiting:
            with suppress(OSError), os.scandir(within) as found:
                for each in sorted(found, key=lambda each: each.name.casefold()):
                    path = Path(each.path)
                    if each.name.startswith(".") or path in libraries:
                        continue
                    if each.is_dir(follow_symlinks=False) and not _holds_programs(path):
                        waiting.append(path)
                    yield path

    def _own_file(self, file: Path) -> OwnFile | None:
        """None if it is no file of a kind that is listed, or is a link that leads outside."""
        path = self.folder.path_of(file)
        try:
            if not self.folder.has(path):
                return None
            status = file.stat()
        except (InputError, OSError):
            return None
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        if (known := self._files.get(path)) and known.stamp == stamp:
            return known
        kind = _kind_of(file)
        if kind is None or kind not in _LISTED_KINDS:
            return None
        return OwnFile(path, kind, stamp, kind == "design" and not _may_have_a_base(file))


def _kind_of(file: Path) -> FileKind | None:
    """A file that is empty, locked or garbled is listed by its ending, so that its fault is shown."""
    with suppress(OSError):
        if kind := kind_held(file):
            return kind
    suffix = file.suffix.lower()
    if suffix in DESIGN_SUFFIXES:
        return "design"
    return "roster" if suffix in ROSTER_SUFFIXES else None


def _may_have_a_base(file: Path) -> bool:
    try:
        return b"based" in read_bytes(file, LARGEST_YAML).lower().replace(b"\0", b"")
    except InputError:
        return False


def _holds_programs(folder: Path) -> bool:
    """Whether a folder is a Python environment, such as the one in which MechForge was installed."""
    return os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110 - it never raises
