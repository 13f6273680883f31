"""The record sheet of battle armor: several squads to a page, each laid out by `battle-armor.xml`."""

from mechforge.sheets.kinds.battle_armor.sheet import draw, share_pages

__all__ = ["draw", "share_pages"]
