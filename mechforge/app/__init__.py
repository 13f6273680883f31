"""Steps that draw on several layers at once: readouts, roster verdicts and the whole build."""

BUILD_GAMES = 40
"""Of each game. Few, since `build` is a first look; `playtest` narrows the interval."""
