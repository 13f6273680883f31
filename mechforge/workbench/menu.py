"""The screens, in the order of the menu."""

from typing import NamedTuple


class Screen(NamedTuple):
    """`name` is that of the module in `screens` that has its `router`, and of its folder of templates."""

    name: str
    title: str
    address: str


SCREENS = (
    Screen("start", "Start", "/"),
    Screen("library", "Library", "/library"),
    Screen("lab", "'Mech lab", "/lab"),
    Screen("force", "Force", "/force"),
    Screen("print", "Print", "/print"),
    Screen("playtest", "Play-test", "/playtest"),
)
