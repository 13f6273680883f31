"""The way from a fault to the screen on which it can be mended."""

from collections.abc import Iterable

from mechforge.core.diagnostic import Diagnostic
from mechforge.workbench.bench import Bench
from mechforge.workbench.pages import address

MOST_OFFERED = 4
_EDITORS = {"design": "/lab", "roster": "/force"}


def editors_for(bench: Bench, findings: Iterable[Diagnostic]) -> dict[str, str]:
    """The address that opens each of the player's own designs and forces that has an error, by its path."""
    faulty = {bench.folder.path_of(each.file) for each in findings if each.file and each.severity == "error"}
    if not faulty:
        return {}
    with bench.working():
        files = bench.holdings.listing().files
    editable = [own for own in files if own.path in faulty and own.is_yaml and own.kind in _EDITORS]
    return {own.path: address(_EDITORS[own.kind], file=own.path) for own in editable[:MOST_OFFERED]}
