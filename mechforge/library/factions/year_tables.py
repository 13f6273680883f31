"""A year's table, from the cache if its file is unchanged. Reading a megabyte of XML is slow."""

import zlib
from typing import Any

from mechforge.core.diagnostic import Place
from mechforge.core.version import __version__
from mechforge.formats.sources import Source
from mechforge.library import cache, table_files
from mechforge.units.factions import Chassis, Codes, Salvage, YearTable

CACHE_FORMAT = 1


def year_table(source: Source) -> YearTable:
    """Raises InputError if the file is damaged in more than its codes. Only a sound one is cached."""
    file = cache.cache_file("year table", source.label)
    version = [CACHE_FORMAT, __version__, source.label, zlib.crc32(source.read(table_files.LARGEST_TABLE))]
    if saved := cache.load(file, version):
        return _unpacked(saved, source.label)
    table = table_files.year_table_in(source)
    if not table.faults:
        cache.save(file, version, _packed(table))
    return table


def _packed(table: YearTable) -> dict[str, object]:
    def line(codes: Codes) -> tuple[str, int | None]:
        return codes.text, codes.place.line

    rows = [
        (key, line(chassis.codes), {model: line(codes) for model, codes in chassis.models.items()})
        for key, chassis in table.chassis.items()
    ]
    return {"year": table.year, "chassis": rows, "salvage": table.salvage}


def _unpacked(saved: dict[str, Any], file: str) -> YearTable:
    def codes(text: str, line: int) -> Codes:
        return Codes(text, Place(file, line))

    chassis = {}
    for (name, unit_type, omni), own, lines in saved["chassis"]:
        models = {model: codes(*line) for model, line in lines.items()}
        chassis[name, unit_type, omni] = Chassis(name, unit_type, omni, codes(*own), models)
    salvage = {key: Salvage(*each) for key, each in saved["salvage"].items()}
    return YearTable(saved["year"], chassis, salvage, faults=())
