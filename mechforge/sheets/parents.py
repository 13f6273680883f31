"""Naming the formations that hold a piece, since a force may have many a "Command Lance"."""

from collections.abc import Iterable, Sequence

from mechforge.sheets.text_metrics import Style, width_of

_WITHIN = " \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK} "


def shared_path(paths: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """The names with which all of these paths begin: those of the formations that hold them all."""
    shared = []
    for names in zip(*paths, strict=False):
        if len(set(names)) > 1:
            break
        shared.append(names[0])
    return tuple(shared)


def parents_of(name: str, paths: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """The formations above a piece, from the paths of its units. The one that it is named for is left off."""
    shared = shared_path(paths)
    for depth in reversed(range(len(shared))):
        if shared[depth] and name.startswith(shared[depth]):
            return shared[:depth]
    return shared


def path_text(names: Iterable[str]) -> str:
    """The names of formations, each within the one before."""
    return _WITHIN.join(filter(None, names))


def parents_line(names: Sequence[str], style: Style, width: float) -> str:
    """The names in one line, largest first. If it is too wide the largest go, but the nearest stays."""
    while len(names) > 1 and width_of(path_text(names), style) > width:
        names = names[1:]
    return path_text(names)
