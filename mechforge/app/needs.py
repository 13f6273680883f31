"""What a player asks a unit to have, as typed: equipment, as in `2 ER PPC, no LRM`, and a card's specials."""

import re
from collections.abc import Collection
from itertools import zip_longest
from typing import NamedTuple

from mechforge.app.name_search import Fit, Typed, spelling_of
from mechforge.app.requests import RequestError
from mechforge.core.text import did_you_mean, match_key
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Tech
from mechforge.sheets.glossary import names_in_brief
from mechforge.units.card import split_special

LONGEST_LIST = 200

_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]*\))")
_ITEM = re.compile(r"(?:(?P<no>no) |(?P<count>\d{1,3}) ?[x\xd7]? )?(?P<any>any )?(?P<name>.*)", re.IGNORECASE)
_SPECIAL = re.compile(r"(?P<no>no )?(?P<name>[^ ,]+(?: \d[^ ,]*)?)", re.IGNORECASE)
_FIGURE = re.compile(r"\d+|-")


class Need(NamedTuple):
    """A unit must have at least `least` of the things with these names, or none if `least` is 0."""

    names: frozenset[str]
    least: int

    def is_met_by(self, lines: str) -> bool:
        """`lines` are an entry's `equipment` or `specials`."""
        found = sum(map(self.names.__contains__, lines.split("\n")))
        return found >= self.least if self.least else not found

    @property
    def in_words(self) -> str:
        names = names_in_brief(sorted(self.names, key=lambda name: (len(name), name)))
        if not self.least:
            return f"none of {names}" if len(self.names) > 1 else f"no {names}"
        if self.least == 1:
            return f"any of {names}" if len(self.names) > 1 else names
        return f"at least {self.least} of {names}"


def equipment_needs(typed: str, carried: Collection[str], catalogue: Catalogue) -> list[Need]:
    """One for each item between commas. Raises RequestError for one that is none of those `carried`."""
    needs = []
    for part in _COMMA_OUTSIDE_BRACKETS.split(_tidied(typed)):
        asked = _ITEM.fullmatch(part.strip())
        assert asked
        name = asked["name"]
        # The name is still to be typed.
        if not match_key(name) or name.isdecimal() or name.lower() in ("no", "any"):
            continue
        names = _items_meant(name, carried, catalogue, is_any=bool(asked["any"]))
        if not names:
            remedy = did_you_mean(name, carried, "give weapons or equipment, with commas between them")
            raise RequestError(f"no unit carries `{name}`; {remedy}")
        needs.append(Need(frozenset(names), 0 if asked["no"] else int(asked["count"] or 1)))
    return needs


def _items_meant(name: str, carried: Collection[str], catalogue: Catalogue, *, is_any: bool) -> set[str]:
    """The items that fit best. `PPC` is one item's whole name, so it takes `any` to find an ER PPC too."""
    typed = Typed(name)
    spellings = {each: spelling_of([each]) for each in carried}
    fits = {each: typed.fit(spelling) for each, spelling in spellings.items() if typed.is_in(spelling)}
    by_whole_name = {each for each, fit in fits.items() if fit == Fit.WHOLE_NAME}
    if by_whole_name and not is_any:
        return by_whole_name
    by_whole_words = {each for each in fits if typed.are_words_of(spellings[each])}
    items = [*(catalogue.find(name, tech) for tech in Tech), *catalogue.meanings_of(name)]
    by_short_name = {item.name for item in items if item and item.name in carried}
    by_starts = {each for each, fit in fits.items() if fit != Fit.ANYWHERE}
    return (by_whole_name | by_whole_words) or by_short_name or by_starts or set(fits)


def special_needs(typed: str, printed: Collection[str]) -> list[Need]:
    """One for each special, whose figures are the least that will do: `IF2` is met by `IF3`.

    `printed` are all the specials on the cards. Raises RequestError for a code that none has.
    """
    code_of = {special: split_special(special)[0] for special in printed}
    needs = []
    for asked in _SPECIAL.finditer(_tidied(typed)):
        codes, least = _codes_and_figures(asked["name"].upper(), set(code_of.values()))
        if not codes:
            remedy = did_you_mean(asked["name"], code_of.values(), "give codes such as `ECM` or `IF2`")
            raise RequestError(f"no card has the special `{asked['name']}`; {remedy}")
        names = {
            special
            for special, code in code_of.items()
            if code in codes and _reaches(_figures(special.removeprefix(code)), least)
        }
        needs.append(Need(frozenset(names or [asked["name"].upper()]), 0 if asked["no"] else 1))
    return needs


def _codes_and_figures(typed: str, codes: set[str]) -> tuple[set[str], list[int]]:
    """The start of a code, such as `C3`, stands for every code that starts so."""
    if typed in codes:
        return {typed}, []
    if begun := {code for code in codes if code.startswith(typed)}:
        return begun, []
    code, _ = split_special(typed)
    return {code} & codes, _figures(typed.removeprefix(code))


def _figures(text: str) -> list[int]:
    return [0 if figure == "-" else int(figure) for figure in _FIGURE.findall(text)]


def _reaches(figures: list[int], least: list[int]) -> bool:
    return all(figure >= wanted for figure, wanted in zip_longest(figures, least, fillvalue=0))


def _tidied(typed: str) -> str:
    if len(typed) > LONGEST_LIST:
        raise RequestError(f"a list of equipment or specials may have at most {LONGEST_LIST} characters")
    return " ".join(typed.split())
