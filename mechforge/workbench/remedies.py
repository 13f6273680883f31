"""The remedies that name a command or a key, as put to a player who has a screen for the same job."""

_SCREEN_FOR_COMMAND = {
    "`mechforge show` lists the weights": "the lab's Values tab lists the weights",
    "`mechforge equipment WORD` searches the catalogue": "the lab's Equipment tab searches the catalogue",
    "`mechforge library add FOLDER` adds": "the Start screen adds",
    "run `mechforge library add` on your MegaMek folder": "on the Start screen, add your MegaMek folder",
    "add designs with `mechforge library add`": "add a library on the Start screen",
    "a `split`": "a split, which the lab offers when you choose it",
    "lower arm with `actuators`": "lower arm, with the list under the arm's slots in the lab",
    "give --allow-illegal": "tick the box that allows illegal designs",
    "as `mechforge library search` shows it": "as the Library screen shows it",
}


def in_the_workbench(message: str) -> str:
    for command, screen in _SCREEN_FOR_COMMAND.items():
        message = message.replace(command, screen)
    return message
