"""Reading a MekBay or Flechs Sheets link, or a Tabletop Simulator code. Nothing is fetched."""

import re
from urllib.parse import parse_qsl

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.text import listed
from mechforge.formats.lists.formation_words import group_link
from mechforge.formats.roster_listing import NOT_READ, PASSED_OVER, Clues, Gathering, Imported, Link

NO_UNITS = Code("link-without-units", "A link holds no units in its own text, and links are never fetched.")
BAD_LINK = Code("bad-link", "A link or a Tabletop Simulator code is damaged.")

_COPY_AGAIN = "copy the whole link again"
_LINK = re.compile(r"(?:https?://|web\+mekbay:|(?:\w{1,20}\.)?(?:mekbay\.com|flechs\.net)/?\?).*", re.I)
_CLOSING_MARKS = {"<": ">", "(": ")", '"': '"', "'": "'", "`": "`"}
"""What ends a link that follows each mark, in a chat or in Markdown."""
_MEKBAY_KEYS = {"gs", "name", "units", "mul_ids", "shareunit", "factionid", "eraid", "tab"}
_ON_THE_SERVER = {"instance", "operation"}
_NUMBER = re.compile(r"[0-9]{1,9}")
_CODE_PAIR = re.compile(r"\{\s*([0-9]{1,9})\s*,\s*([0-9])\s*\}")


def link_in(line: str) -> str:
    """The link that a line of text holds, or nothing."""
    found = _LINK.search(line)
    if found is None:
        return ""
    link = found[0].strip()
    before = line[: found.start()]
    if before.lower().endswith(("[url=", "[url]")):
        return re.split(r"[\[\]]", link)[0]
    if before and before[-1] in _CLOSING_MARKS:
        return link.rpartition(_CLOSING_MARKS[before[-1]])[0] or link
    # A link that was typed may have spaces in its names. Within a sentence, the words after it have no marks.
    first, _, rest = link.partition(" ")
    if before.strip() and "flechs" not in first.lower() and not re.search("[=~|_]", rest):
        return first.rstrip(".,!")
    return link


def is_force_link(link: str) -> bool:
    """Whether a link leads to a program whose links we read."""
    address = link.partition("?")[0].lower()
    return "mekbay" in address or "flechs" in address or bool(_query(link).keys() & {"units", "mul_ids"})


def _query(link: str) -> dict[str, str]:
    """A link's values by their keys in lower case. One that was copied from a page's source has `&amp;`."""
    query = link.partition("?")[2].removesuffix("#").replace("&amp;", "&")
    return {key.strip().lower(): value.strip() for key, value in parse_qsl(query)}


def add_link(link: str, at: Place, gathering: Gathering) -> None:
    """Add the force in one link. Raises InputError if it holds none, or is damaged."""
    if not is_force_link(link):
        message = "this is no MekBay or Flechs Sheets link, and MechForge never fetches a link"
        raise InputError(NO_UNITS(message, at, "paste the units' names into a .txt file, one on each line"))
    if "flechs" in link.partition("?")[0].lower():
        _add_flechs(_query(link), at, gathering)
    else:
        _add_mekbay(_query(link), at, gathering)


def _add_flechs(query: dict[str, str], at: Place, gathering: Gathering) -> None:
    names = [name.strip() for name in query.get("s", "").split(",") if name.strip()]
    if not names:
        remedy = "give a link that names them after `?s=`, or paste their names into a .txt file"
        raise InputError(NO_UNITS("the link holds no units", at, remedy))
    for name in names:
        gathering.add([Link(f"line {at.line}", "")], {"design": name}, at)


def _add_mekbay(query: dict[str, str], at: Place, gathering: Gathering) -> None:
    by_number = "mul_ids" in query and "units" not in query
    units = query.get("units") or query.get("mul_ids") or query.get("shareunit", "")
    groups = [group for group in units.split("|") if group.rpartition("~")[2].strip(" ,")]
    if not groups:
        raise _holds_no_units(query, at)

    force = Link(f"line {at.line}", query.get("name", ""))
    for number, group in enumerate(groups):
        heading, _, members = group.rpartition("~")
        name, _, formation = heading.partition(";")
        chain = [force, group_link(f"group {number}", name.strip(), formation.strip())]
        if len(groups) == 1 and not (force.name and name):
            chain = [group_link(force.key, force.name or name.strip(), formation.strip())]
        for member in filter(str.strip, members.split(",")):
            entry, clues = _mekbay_unit(member.strip(), by_number, at, gathering)
            gathering.add(chain, entry, at, Imported(clues=clues))

    gathering.setting = gathering.setting._replace(
        faction_id=_id_under("factionId", query, at), era=str(_id_under("eraId", query, at) or ""), place=at
    )
    if query.keys() & _ON_THE_SERVER:
        message = "the link also points to forces on MekBay's server, which are not read"
        gathering.diagnostics.append(NOT_READ(message, at, "export those from MekBay"))
    if others := [f"`{key}`" for key in query if key not in _MEKBAY_KEYS | _ON_THE_SERVER]:
        gathering.diagnostics.append(PASSED_OVER(f"not read from the link: {listed(others)}", at))


def _holds_no_units(query: dict[str, str], at: Place) -> InputError:
    message = "the link holds no units"
    if query.keys() & _ON_THE_SERVER:
        message += ": it only points to a force on MekBay's server, and MechForge never fetches a link"
    remedy = (
        "in MekBay, share the force's pristine link, which has `units=` in it, or export it as .csv, .xlsx "
        "or .mul; on a command line, put quotes around the link"
    )
    return InputError(NO_UNITS(message, at, remedy))


def _id_under(key: str, query: dict[str, str], at: Place) -> int | None:
    value = query.get(key.lower())
    if value and not _NUMBER.fullmatch(value):
        raise InputError(BAD_LINK(f"the link's `{key}` is `{value}`, which is no number", at, _COPY_AGAIN))
    return int(value) if value else None


def _mekbay_unit(
    member: str, by_number: bool, at: Place, gathering: Gathering
) -> tuple[dict[str, str], Clues]:
    """The entry for one unit of a link, such as `BMAtlas_AS7D:3:4`, and how to find its design."""
    key, *skills = member.split(":")
    if not key or (by_number and not _NUMBER.fullmatch(key)):
        wanted = "a Master Unit List number" if by_number else "a unit"
        raise InputError(BAD_LINK(f"`{member}` in the link is not {wanted}", at, _COPY_AGAIN))
    in_pairs = len(skills) % 2 == 0
    if not (in_pairs or len(skills) == 1) or not all(re.fullmatch("[0-8]", skill) for skill in skills):
        message = f"the skills in `{member}` cannot be read: they are `:gunnery:piloting` or `:skill`, 0 to 8"
        raise InputError(BAD_LINK(message, at, _COPY_AGAIN))

    entry = {"design": key}
    if len(skills) == 1:
        entry["skill"] = skills[0]
    elif skills:
        entry |= {"gunnery": skills[0], "piloting": skills[1]}
    if len(skills) > 2 and skills != skills[:2] * (len(skills) // 2):
        message = (
            f"the crew of `{member}` counts as its first member, whose skills are {skills[0]}/{skills[1]}"
        )
        gathering.diagnostics.append(PASSED_OVER(message, at))
    return entry, Clues(mul_id=int(key)) if by_number else Clues(mekbay_key=key)


def add_tabletop_code(text: str, file: str, gathering: Gathering) -> None:
    """Add the units of a code such as `{{140,3},{74,4}}`: pairs of Master Unit List number and Skill."""

    def place(position: int) -> Place:
        return Place(file, 1 + text.count("\n", 0, position))

    start = text.index("{") + 1
    for pair in _CODE_PAIR.finditer(text, start):
        if text[start : pair.start()].strip() not in ("", ","):
            break
        entry = {"design": pair[1], "skill": pair[2]}
        gathering.add((), entry, place(pair.start()), Imported(clues=Clues(mul_id=int(pair[1]))))
        start = pair.end()
    rest = text[start:].lstrip(", \t\n")
    if rest.strip() != "}":
        cause = f"has `{rest.strip()[:20]}` in place of a number and a Skill" if rest else "is cut short"
        remedy = "copy the whole code again; it looks like {{140,3},{74,4}}"
        at = place(len(text) - len(rest) if rest else start)
        raise InputError(BAD_LINK(f"the Tabletop Simulator code {cause}", at, remedy))
