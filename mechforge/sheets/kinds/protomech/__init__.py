"""The record sheet of ProtoMechs: a Point to a page. `templates/sheets/protomech.xml` lays each one out."""

from mechforge.sheets.kinds.protomech.sheet import draw, share_pages

__all__ = ["draw", "share_pages"]
