"""Reading text whose name does not say what it is: links, codes, exports, tables, or a list of names."""

import re

from mechforge.core.diagnostic import InputError, Place
from mechforge.core.text import counted, split_lines
from mechforge.formats.file_model import parse_model
from mechforge.formats.lists.links import add_link, add_tabletop_code, is_force_link, link_in
from mechforge.formats.lists.pasted import read_pasted
from mechforge.formats.lists.pasted_line import Known
from mechforge.formats.roster_file import RosterFile
from mechforge.formats.roster_listing import NOT_A_ROSTER, NOT_READ, Gathering, Listing
from mechforge.formats.roster_sheet import has_header, read_csv_roster
from mechforge.formats.yaml_file import read_yaml

_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.M)
_TABLE_RULE = re.compile(r"^[ \t|:+-]+$", re.M)
_JSON = re.compile(r"""\s*(?:\{\s*["}]|\[\s*[{\]])""")
_TABLETOP_CODE = re.compile(r"\s*\{\s*\{")
_OUR_OWN_KEYS = re.compile(
    r"""^(?:format: *\d|formations: *$)|\A\s*\{[^{}]*"(?:format|formations)" *:""", re.M
)
_A_DESIGNS_KEY = re.compile(r"^(?:chassis|config|walk mp) ?:", re.I | re.M)
_SHORTCUT_LINE = re.compile(r"\[[\w{}.-]+\]$|\w+=")
"""A line of an Internet shortcut, as Windows saves one."""


def read_any_text(
    text: str, file: str, name: str, known: Known, part: str = "", *, numbered: bool = True
) -> Listing:
    """`name` is the force's, unless the text gives one. `part` picks one force of a backup.

    Without `numbered`, a bare number before a name is always a count, and never a list's numbering.
    """
    text = _FENCE.sub("", "\n".join(split_lines(text)))
    if _OUR_OWN_KEYS.search(text):
        document = read_yaml(text, file)
        return Listing(parse_model(RosterFile, document), document)
    if _JSON.match(text) or file.lower().endswith(".json"):
        from mechforge.formats.lists.jeffs_tools import read_jeffs_export

        return read_jeffs_export(text, file, name, part)
    if text.lstrip().startswith(("<?xml", "<unit")):
        from mechforge.formats.mul import read_mul

        return read_mul(text, file, name)
    if _A_DESIGNS_KEY.search(text):
        remedy = "save it in a file whose name ends in .mtf or .yaml"
        raise InputError(NOT_A_ROSTER("this is a design, and not a list of units", Place(file, 1), remedy))
    gathering = Gathering(file, name)
    if _TABLETOP_CODE.match(text):
        add_tabletop_code(text, file, gathering)
        return gathering.listing()

    lines = {Place(file, number): line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    links = {at: link for at, line in lines.items() if (link := link_in(line))}
    if links and (len(links) == len(lines) or any(map(is_force_link, links.values()))):
        return _read_links(links, lines, gathering)
    table = _TABLE_RULE.sub("", text)
    if has_header(table, file):
        return read_csv_roster(table, file, name)
    return read_pasted(text, file, name, known, numbered=numbered)


def _read_links(links: dict[Place, str], lines: dict[Place, str], gathering: Gathering) -> Listing:
    """The links' forces. A post often lists a link's units as well, so its other lines are not read."""
    wanted = {at: link for at, link in links.items() if is_force_link(link)} or links
    for at, link in wanted.items():
        add_link(link, at, gathering)
    if others := [at for at, line in lines.items() if at not in wanted and not _SHORTCUT_LINE.match(line)]:
        message = (
            f"the link gives the force, and the text beside it is not read ({counted(len(others), 'line')})"
        )
        gathering.diagnostics.append(NOT_READ(message, others[0], "put a list of names in a file of its own"))
    return gathering.listing()
