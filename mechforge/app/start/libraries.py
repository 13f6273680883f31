"""The libraries as the start screen lists them, and a library's path as a player types it."""

import os
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mechforge.app.library import Listed, list_libraries
from mechforge.app.requests import RequestError
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import InputError, Place
from mechforge.core.files import UNREADABLE, bundled
from mechforge.library.home import saved_libraries


class ShownLibrary(NamedTuple):
    """A library of the player's. One that is not `saved` was named when the workbench was started."""

    listed: Listed
    origin: Literal["saved", "this run"]

    @property
    def name(self) -> str:
        return Path(self.listed.path).name or self.listed.path


class Libraries(NamedTuple):
    """The player's libraries, in the order in which they are searched, and how many designs are bundled."""

    own: list[ShownLibrary]
    bundled_designs: int


def libraries_in_use(workspace: Workspace) -> Libraries:
    saved = saved_libraries()
    own = []
    bundled_designs = 0
    for listed in list_libraries(workspace):
        path = Path(listed.path)
        if path.is_relative_to(bundled("designs")) and path not in saved:
            bundled_designs += listed.designs
        else:
            own.append(ShownLibrary(listed, "saved" if path in saved else "this run"))
    return Libraries(own, bundled_designs)


def has_a_library(workspace: Workspace) -> bool:
    """Whether the player has any besides the bundled designs. Damaged settings count as one."""
    try:
        return bool(workspace.settings.libraries or saved_libraries())
    except InputError:
        return True


def typed_path(typed: str, start: Path) -> Path:
    """A folder or file, as it is typed or as a file manager copies it: in quotes, or as a `file:` address.

    A relative one is taken from `start`. Raises InputError if there is nothing there.
    """
    text = typed.strip().strip("\"'")
    if text.startswith("file:"):
        text = url2pathname(urlsplit(text).path)
    if not text:
        raise RequestError("give the path of a folder or of a .zip file")
    # Unlike Path's, these do not raise for an unknown user, or for a name that is too long for a file.
    path = start / os.path.expanduser(text)  # noqa: PTH111
    if not os.path.exists(path):  # noqa: PTH110
        remedy = "copy its whole path from your file manager, and paste it here"
        raise InputError(UNREADABLE("there is no such folder or archive", Place(text), remedy))
    return path
