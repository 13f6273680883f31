"""The bot that any game can seat: a floor to measure better ones against."""

from random import Random
from typing import Any

from mechforge.engine.dice import pick
from mechforge.engine.match import Decision


class RandomBot:
    def __init__(self, chance: Random) -> None:
        self.chance = chance

    def decide(self, decision: Decision[Any]) -> Any:
        candidates = decision.candidates()
        return pick(self.chance, candidates)
