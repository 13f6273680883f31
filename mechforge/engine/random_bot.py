"""The random bot, which plays any game. Better bots are measured against it."""

from random import Random
from typing import Any

from mechforge.engine.dice import pick
from mechforge.engine.match import Decision


class RandomBot:
    """Picks evenly among the choices that a decision offers."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance

    def decide(self, decision: Decision[Any]) -> Any:
        candidates = decision.candidates()
        return pick(self.chance, candidates)
