"""Telling what an input is (a design, roster, scenario or map) without loading it."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from mechforge.core.diagnostic import InputError
from mechforge.core.files import MEGABYTE, bundled, read_text, too_large
from mechforge.core.text import match_key

Kind = Literal["design", "roster", "scenario", "map"]

LARGEST_ROSTER = 20 * MEGABYTE
YAML_SUFFIXES = (".yaml", ".yml")
ROSTER_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".mul", ".force")
LIST_SUFFIXES = (".txt", ".text", ".md", ".url", ".json")
"""A file that ends so may hold a force in any form: links, another program's export, or pasted names."""

_TELLING_KEYS: tuple[tuple[Kind, set[str]], ...] = (
    ("design", {"chassis"}),
    ("scenario", {"attacker", "defender"}),
    ("design", {"tons", "basedon"}),
    # The usual slips count too, so that the roster's reader can say what to write instead.
    ("roster", {"units", "formations", "unit", "formation", "lances"}),
    ("scenario", {"game", "map", "swapsides"}),
    ("map", {"terrain", "roads", "size", "scale"}),
)
"""The outermost keys that mark each kind of YAML file. The first line that fits decides."""

_LINK = re.compile(r"\s*<?(https?://|web\+mekbay:|(\w+\.)?(mekbay\.com|flechs\.net)/?\?)", re.I)
_TABLETOP_CODE = re.compile(r"\s*\{\s*\{")
_PART_OF_A_BACKUP = re.compile(r"(.*\.json)#(.*)", re.I)
_KEY_ON_A_LINE = re.compile(r"^([ \t\u00a0]*)(?!#)([^\w\s]{0,3}\w[^\n:]{0,70}):", re.M)
_FIRST_CHARACTER = re.compile(r"^[ \t\u00a0]*(?!#|---|```)(\S)", re.M)
_WORD_OR_BRACKET = re.compile(r"""("(?:[^"\\\n]|\\.){0,500}"|'[^'\n]{0,500}'|\w[\w ]*)([ \t]*:)?|[][{}]""")
_ROSTER_KEY_AT_ANY_DEPTH = re.compile(
    r"""(?:^|[{,])[ \t\u00a0]*["']?(?:units?|formations?|lances)["']?[ \t]*:""", re.I | re.M
)


class FileText(NamedTuple):
    """A file's text, given in place of the file, such as an editor's unsaved work.

    The file at `path` is never read and need not exist. The path's ending gives the format, messages name
    it, and paths within the text start from its folder. With no ending, it is a force in any form.
    """

    path: str
    text: str

    @property
    def suffix(self) -> str:
        return Path(self.path).suffix.lower()

    def read(self, limit: int) -> bytes:
        """The bytes that the file would hold. Raises InputError if they are more than `limit`."""
        data = self.text.encode("utf-8", "replace")
        if len(data) > limit:
            raise too_large(self.path, limit)
        return data


Input = str | FileText
"""The path of a file, folder or archive; the name of a design or of a bundled file; or a file's text."""


def as_text(given: Input) -> Input:
    """An input that is itself a link, a code or several lines, as text. Any other is unchanged."""
    if isinstance(given, FileText):
        return given
    if _LINK.match(given):
        return FileText(
            "Flechs link" if "flechs" in given.partition("?")[0].lower() else "MekBay link", given
        )
    if _TABLETOP_CODE.match(given):
        return FileText("Tabletop Simulator code", given)
    if "\n" in given and not os.path.exists(given):  # noqa: PTH110
        return FileText("Pasted list", given)
    return given


def split_part(path: str) -> tuple[str, str]:
    """The file that a path means, and the one of its forces that follows it in `backup.json#classic`."""
    found = _PART_OF_A_BACKUP.fullmatch(path)
    if found is None or os.path.exists(path):  # noqa: PTH110
        return path, ""
    return found[1], found[2].strip()


def name_of(given: Input) -> str:
    """What messages and results call an input."""
    given = as_text(given)
    return given.path if isinstance(given, FileText) else given


def kind_of_keys(keys: Iterable[str]) -> Kind | None:
    """What a YAML file with these outermost keys is. None if no key tells."""
    present = {match_key(key) for key in keys}
    for kind, telling in _TELLING_KEYS:
        if present & telling:
            return kind
    return None


def kind_of_yaml(text: str) -> Kind | None:
    """What a YAML file is. The text is not parsed, since it may be long, or have mistakes in it."""
    text = text.replace("\r", "\n")
    kind = kind_of_keys(_outermost_keys(text))
    if kind is None and _ROSTER_KEY_AT_ANY_DEPTH.search(text):
        return "roster"
    return kind


def _outermost_keys(text: str) -> list[str]:
    first = _FIRST_CHARACTER.search(text)
    if first and first[1] == "{":
        return list(_keys_in_outer_braces(text[first.start() :]))
    lines = _KEY_ON_A_LINE.findall(text)
    margin = min((len(indent) for indent, _ in lines), default=0)
    return [key for indent, key in lines if len(indent) == margin]


def _keys_in_outer_braces(text: str) -> Iterator[str]:
    """The outermost keys of YAML that is written like JSON."""
    depth = 0
    for token in _WORD_OR_BRACKET.finditer(text):
        word, colon = token.groups()
        if word is None:
            depth += 1 if token[0] in "[{" else -1
        elif colon and depth == 1:
            yield word


def kind_of(given: Input) -> Kind:
    """What an input is. A folder, an archive, and whatever cannot be told count as designs."""
    given = as_text(given)
    name, _ = split_part(name_of(given))
    suffix = Path(name).suffix.lower()
    is_text = isinstance(given, FileText)
    # Unlike Path's, the tests of os.path do not raise for a name that is too long for a file.
    if not is_text and os.path.isdir(name):  # noqa: PTH112
        return "design"
    if suffix in (*ROSTER_SUFFIXES, *LIST_SUFFIXES) or (is_text and not suffix):
        return "roster"
    if suffix == ".board":
        return "map"
    if not is_text and not os.path.exists(name):  # noqa: PTH110
        return _kind_of_bundled(name)
    if suffix not in YAML_SUFFIXES:
        return "design"
    try:
        text = given.text if isinstance(given, FileText) else read_text(Path(name), LARGEST_ROSTER)
    except InputError:
        return "design"
    return kind_of_yaml(text) or "design"


def _kind_of_bundled(name: str) -> Kind:
    if _bundled_roster(name):
        return "roster"
    if find_bundled("scenarios", name):
        return "scenario"
    if find_bundled("maps", name):
        return "map"
    return "design"


def is_roster(given: Input) -> bool:
    return kind_of(given) == "roster"


def roster_path(name: str) -> Path:
    """The file of an input that is a roster: the input itself, or the bundled roster of that name."""
    if Path(split_part(name)[0]).suffix.lower() in (*ROSTER_SUFFIXES, *LIST_SUFFIXES, *YAML_SUFFIXES):
        return Path(name)
    return _bundled_roster(name) or Path(name)


def bundled_rosters() -> list[Path]:
    return list(bundled_files("rosters").values())


def _bundled_roster(name: str) -> Path | None:
    wanted = match_key(name)
    return next((path for path in bundled_rosters() if match_key(path.stem) == wanted), None)


def bundled_files(folder: str) -> dict[str, Path]:
    """The bundled `rosters`, `scenarios` or `maps`, by name."""
    return dict(_listing(folder))


@cache
def _listing(folder: str) -> dict[str, Path]:
    paths = sorted((bundled("designs") / folder).glob("*.yaml"))
    return {path.stem.replace("-", " "): path for path in paths}


def find_bundled(folder: str, typed: str) -> Path | None:
    """The bundled scenario or map of that name, however it is spelt."""
    wanted = match_key(typed.removesuffix(".yaml"))
    return next((path for name, path in bundled_files(folder).items() if match_key(name) == wanted), None)
