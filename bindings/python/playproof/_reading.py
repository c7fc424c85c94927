"""Files of replays, as data to learn from."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._answers import Verdict
from ._game import Game, judge, resume
from ._registry import MODULES, module_of
from ._spec import Spec, spec

if TYPE_CHECKING:
    from ._native import Readable


class Played(Verdict):
    """A verified game. Its arrays have a row for each input, and are made when one is first wanted."""

    game: str
    rules: int
    mode: str
    score: int

    def __init__(self, verdict: Verdict, replay: str) -> None:
        super().__init__(verdict.to_dict())
        self._replay = replay

    def resume(self) -> Game:
        """The game, after its last input."""
        return resume(self._replay)

    @property
    def code(self) -> str:
        return self.resume().code

    @property
    def inputs(self) -> list[str]:
        return self.resume().inputs

    @property
    def spec(self) -> Spec:
        return spec(self.game, mode=self.mode, rules=self.rules)

    @cached_property
    def _arrays(self) -> tuple[NDArray[Any], ...]:
        return module_of(self.game).engine.trajectory(self._replay.encode())

    @property
    def observations(self) -> NDArray[np.uint8]:
        """The position before each input."""
        return self._arrays[0].reshape(-1, self.spec.size)[:-1]

    @property
    def final_observation(self) -> NDArray[np.uint8]:
        """The position after the last."""
        return self._arrays[0][-self.spec.size :]

    @property
    def action_masks(self) -> NDArray[np.int8]:
        """What was legal at the time of each input."""
        return self._arrays[1].view(np.int8).reshape(-1, len(self.spec.actions))

    @property
    def actions(self) -> NDArray[np.int64]:
        return self._arrays[2]

    @property
    def rewards(self) -> NDArray[np.int64]:
        """They add up to the score."""
        return self._arrays[3]

    @property
    def accepted(self) -> NDArray[np.bool_]:
        """False for a bounce."""
        return self._arrays[4]


def read(file: str | os.PathLike[str] | Readable, *, skip_invalid: bool = False) -> Iterator[Played]:
    """Each game of a file, verified as it is read. The file may also be one that is open for bytes.

    A replay that is invalid raises ValueError when it is reached, unless `skip_invalid` is true.
    """
    with ExitStack() as opened:
        if isinstance(file, str | os.PathLike):
            file = opened.enter_context(open(file, "rb"))
        elif not hasattr(file, "read"):
            raise TypeError(f"give a path or a file that is open for bytes, not {type(file).__name__}")
        for number, (replay, fault) in enumerate(MODULES[0].engine.read(file), 1):
            if replay is not None:
                _, verdict = judge(replay.encode())
                if verdict:
                    yield Played(verdict, replay)
                    continue
                fault = verdict.message
            if not skip_invalid:
                raise ValueError(f"{getattr(file, 'name', 'the file')}, replay {number}: {fault}")
