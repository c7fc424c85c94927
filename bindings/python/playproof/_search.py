"""The solver. A search releases the GIL, and Ctrl-C stops it."""

from __future__ import annotations

import json
import os
from numbers import Real
from typing import TYPE_CHECKING, Literal, TypedDict

from ._answers import Hints, Review, Solution
from ._game import Game, Replay, resume
from ._registry import request

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Budget(TypedDict, total=False):
    """At most one of `nodes`, `time` (in seconds) and `width`. `memory` is in bytes."""

    nodes: int | None
    time: float | None
    width: int | None
    threads: int | None
    memory: int | None
    goal: Literal["score", "win"] | None


def solve(game: Replay, **budget: Unpack[Budget]) -> Solution:
    """Finishes a game as well as it can, seeing the draws to come. The default budget is 2 seconds."""
    return Solution(json.loads(_own(game)._session.solve(_options("solve", budget))))


def hint(game: Replay, *, top: int = 3, peek: bool = False, **budget: Unpack[Budget]) -> Hints:
    """The best next inputs, for a player who cannot see the draws to come, unless `peek` is true."""
    own = _own(game)
    hints = Hints(json.loads(own._session.hint(_options("hint", budget, top=top, peek=peek))))
    for each in hints:
        each.action = own.spec.action(each.input)
    return hints


def review(game: Replay, **budget: Unpack[Budget]) -> Review:
    """Rates each move against the fair hint. The budget is for one move."""
    return Review(json.loads(_own(game)._session.review(_options("review", budget))))


def _own(game: Replay) -> Game:
    """A copy, so that another thread may play on during the search."""
    return game.copy() if isinstance(game, Game) else resume(game)


def _options(function: str, budget: Budget, **more: object) -> str:
    for key in budget:
        if key not in Budget.__annotations__:
            raise TypeError(f"{function}() got an unexpected keyword argument {key!r}")
    # An allocation that fails would end the interpreter.
    memory: object = budget.get("memory")
    if isinstance(memory, Real) and hasattr(os, "sysconf"):
        most = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        if float(memory) > most:
            raise ValueError(f"`memory`: this machine has only {most} bytes")
    return request(**budget, **more)
