"""The record sheet of a combat vehicle: a page to itself, laid out by `templates/sheets/vehicle.xml`."""

from mechforge.sheets.kinds.vehicle.sheet import draw, draw_blank, share_pages

__all__ = ["draw", "draw_blank", "share_pages"]
