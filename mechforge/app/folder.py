"""The folder of a player's own files, on which the workbench works. Files are named by their paths in it."""

import hashlib
import itertools
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.fence import outside
from mechforge.core.files import MEGABYTE, UNREADABLE, decode, read_bytes, system_fault, too_large, write_file
from mechforge.core.text import file_name, split_lines
from mechforge.formats.detect import YAML_SUFFIXES, kind_of_yaml

LARGEST_EDITED = 2 * MEGABYTE
NO_FILE = ""
"""The version of a file that does not exist."""

NOT_YOURS = Code("not-your-file", "The workbench changes only YAML files, and never one of a library's.")


class OpenFile(NamedTuple):
    """A file as an editor holds it. `version` is a digest of its bytes, by which a later change shows."""

    path: str
    text: str
    version: str

    @property
    def is_a_roster(self) -> bool:
        return kind_of_yaml(self.text) == "roster"


class Folder:
    """A folder, and the files at any depth in it that are not hidden.

    `libraries` gives the paths of the libraries that are now in use. Raises InputError if it cannot be read.
    """

    def __init__(self, root: Path, libraries: Callable[[], Sequence[Path]] = tuple) -> None:
        try:
            os.scandir(root).close()
        except (OSError, ValueError) as error:
            raise system_fault(UNREADABLE, "read the folder", root, error) from None
        self.root = root.resolve()
        self._libraries = libraries

    def locate(self, path: str) -> Path:
        """Where a file is or would be. Raises InputError if the path, or a link on it, leads outside."""
        given = Path(path)
        is_hidden = any(part.startswith(".") for part in given.parts)
        if given.anchor or is_hidden or not given.parts or "\0" in path:
            raise outside(path)
        file = self.root / given
        if not Path(os.path.realpath(file)).is_relative_to(self.root):
            raise outside(path)
        return file

    def path_of(self, file: str | Path) -> str:
        """What a file is called in the folder. One that is not in it keeps its whole path."""
        if Path(file).is_relative_to(self.root):
            return Path(file).relative_to(self.root).as_posix()
        return str(file)

    def has(self, path: str) -> bool:
        # Unlike Path's, this test does not raise for a name that is too long for a file.
        return os.path.isfile(self.locate(path))  # noqa: PTH113

    def libraries_within(self) -> list[Path]:
        """The libraries that lie in the folder. A library that is the whole folder is the player's own."""
        paths = (path.resolve() for path in self._libraries())
        return [path for path in paths if path != self.root and path.is_relative_to(self.root)]

    def own_file(self, path: str) -> Path:
        """As `locate`, for a file that is to be changed or deleted. Raises InputError for a library's."""
        file = self.locate(path)
        if any(map(Path(os.path.realpath(file)).is_relative_to, self.libraries_within())):
            message = "this file belongs to a library, which is never written to"
            raise InputError(NOT_YOURS(message, Place(path), "work on a copy of it"))
        return file

    def editable_file(self, path: str) -> Path:
        """As `own_file`. Raises InputError unless it is a YAML file."""
        file = self.own_file(path)
        if not is_yaml(os.path.realpath(file)):
            message = "this is another program's file, which is never written to"
            raise InputError(NOT_YOURS(message, Place(path), "work on a copy of it"))
        return file

    def open(self, path: str) -> OpenFile:
        """A YAML file to edit. Its text has the line ends that a browser gives back."""
        file = self.editable_file(path)
        data = read_bytes(file, LARGEST_EDITED)
        text = decode(data, str(file)) if data else ""
        return OpenFile(path, "\n".join(split_lines(text)), _version(data))

    def version_of(self, path: str) -> str:
        if not self.has(path):
            return NO_FILE
        return _version(read_bytes(self.editable_file(path), LARGEST_EDITED))

    def save(self, path: str, text: str) -> OpenFile:
        """Write a YAML file whole, with the line ends that it had, whatever it holds now."""
        file = self.editable_file(path)
        data = text.encode("utf-8", "replace")
        if self.has(path) and b"\r\n" in read_bytes(file, LARGEST_EDITED):
            data = data.replace(b"\n", b"\r\n")
        if len(data) > LARGEST_EDITED:
            raise too_large(path, LARGEST_EDITED)
        write_file(file, data)
        return OpenFile(path, text, _version(data))

    def free_path(self, name: str, ending: str, beside: str = "") -> str:
        """A path that no file has, such as `Anvilback 2.yaml`. It lies `beside` a file, or at the top."""
        stem = file_name(name).lstrip(". ") or "Unnamed"
        numbered = (f"{stem} {number}" for number in itertools.count(2))
        paths = (Path(beside).parent / f"{each}{ending}" for each in itertools.chain([stem], numbered))
        return next(path.as_posix() for path in paths if not os.path.lexists(self.root / path))

    def create(self, name: str, text: str, beside: str = "") -> OpenFile:
        """Save a new YAML file that is named after what it holds, and takes no other's place."""
        return self.save(self.free_path(name, ".yaml", beside), text)


def is_yaml(path: str) -> bool:
    """Whether a file is of our own format, which is the only one that the workbench edits."""
    return path.lower().endswith(YAML_SUFFIXES)


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]
