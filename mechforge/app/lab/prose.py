"""The paragraphs that describe a design, such as its overview and its history."""

from mechforge.app.lab.change import Change
from mechforge.app.requests import check_choice
from mechforge.construction.draft import Draft
from mechforge.units.design import PROSE_KEYS


def prose_of(draft: Draft) -> dict[str, str]:
    """The text under each subject, with a blank line between its paragraphs."""
    stated = draft.mech.identity.prose
    return {key: "\n\n".join(text for subject, text in stated if subject == key) for key in PROSE_KEYS}


def set_prose(change: Change, subject: str, text: str) -> None:
    """The text is for the whole design, unless the configuration that is shown already has its own."""
    check_choice("the subject", subject, PROSE_KEYS)
    is_of_the_layer = change.get(change.get(change.layer, "prose") or {}, subject) is not None
    keys = change.layer if is_of_the_layer else change.top
    prose = change.mapping(keys, "prose")
    change.set(prose, subject, text.strip() or None)
    if not prose:
        change.set(keys, "prose", None)
