"""Check, convert, play-test and print BattleTech 'Mech designs.

The names in `__all__` are the whole public API. Every submodule is private, and may change.
"""

from typing import TYPE_CHECKING

from mechforge.core.version import __version__

if TYPE_CHECKING:
    from mechforge.api import (
        build,
        convert_to,
        force,
        play_test,
        print_sheets,
        rate,
        scenario,
        show,
        validate,
    )
    from mechforge.core.diagnostic import InputError
    from mechforge.results import (
        Build,
        Card,
        CombatElement,
        Comparison,
        Counter,
        Element,
        Finding,
        ForceUnit,
        PlayTest,
        Printout,
        Rating,
        Readout,
        Scenario,
        Verdict,
        WorkingStep,
    )

__all__ = [
    "Build",
    "Card",
    "CombatElement",
    "Comparison",
    "Counter",
    "Element",
    "Finding",
    "ForceUnit",
    "InputError",
    "PlayTest",
    "Printout",
    "Rating",
    "Readout",
    "Scenario",
    "Verdict",
    "WorkingStep",
    "__version__",
    "build",
    "convert_to",
    "force",
    "play_test",
    "print_sheets",
    "rate",
    "scenario",
    "show",
    "validate",
]


def __getattr__(name: str) -> object:
    """Each name is imported on first use: the command line imports this package too, and needs none."""
    from importlib import import_module

    if name in __all__:
        for home in ("core.diagnostic", "results", "api"):
            module = import_module(f"mechforge.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'mechforge' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
