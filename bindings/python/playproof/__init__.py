"""Puzzle games as Gymnasium environments, with replays that anyone can verify and a solver to learn from.

>>> game = playproof.start("gems", seed="demo")
>>> playproof.verify(playproof.solve(game, width=10).code).valid
True

Importing it registers `playproof/GAME-vRULES` with Gymnasium, for each game.
"""

from . import _stock as _stock  # Importing a module of games registers them.
from ._answers import (
    Answer,
    Estimate,
    GameInfo,
    Hint,
    Hints,
    Review,
    ReviewedMove,
    Solution,
    Step,
    Verdict,
)
from ._env import Env, VectorEnv
from ._game import Game, resume, start, verify
from ._reading import Played, read
from ._registry import VERSION as __version__
from ._registry import games
from ._search import hint, review, solve
from ._spec import Spec, spec

__all__ = [
    "Answer",
    "Env",
    "Estimate",
    "Game",
    "GameInfo",
    "Hint",
    "Hints",
    "Played",
    "Review",
    "ReviewedMove",
    "Solution",
    "Spec",
    "Step",
    "VectorEnv",
    "Verdict",
    "__version__",
    "games",
    "hint",
    "read",
    "resume",
    "review",
    "solve",
    "spec",
    "start",
    "verify",
]
