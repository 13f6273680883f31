"""What the lab and the force screen share: the browser holds a file's text, and asks for each change."""

from pydantic import BaseModel

from mechforge.workbench.pages import Answer


class Editing(BaseModel):
    """A request from an editor. `text` is the file with its unsaved work, which the server does not keep.

    A screen adds `edit`, the change to make if there is one, and `view`, the page's address's parameters.
    """

    path: str
    text: str


def edited(text: str, regions: dict[str, str], said: str = "", **view: str) -> Answer:
    """An answer to an editor: the text after the change, and the HTML of each region of the page by its id.

    `said` is read out by a screen reader. `view` changes parameters of the page's address.
    """
    return {"text": text, "regions": regions, "said": said, "view": view}
