"""A game under way, and replays."""

from __future__ import annotations

import json
import os
import secrets
import sys
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _picture
from ._answers import Step, Verdict
from ._registry import MODULES, Module, module_of, request
from ._spec import Spec, spec

if TYPE_CHECKING:
    from ._native import Session


class Game:
    """A game with its history. `start` and `resume` make one."""

    def __init__(self, session: Session, player: str = "") -> None:
        self._session = session
        self._known: dict[str, Any] | None = None
        self.player = player
        """The name that the replay bears."""

    @property
    def game(self) -> str:
        """The game's id."""
        return self._session.which()[0]

    @property
    def rules(self) -> int:
        return self._session.which()[1]

    @property
    def mode(self) -> str:
        return self._session.which()[2]

    @property
    def seed(self) -> str:
        """As 32 hex digits."""
        return self._session.which()[3]

    @property
    def spec(self) -> Spec:
        return spec(self.game, mode=self.mode, rules=self.rules)

    @property
    def _scene(self) -> dict[str, Any]:
        if self._known is None:
            self._known = json.loads(self._session.scene())
        return self._known

    @property
    def position(self) -> str:
        """The whole position, as text."""
        return str(self._scene["position"])

    @property
    def legal(self) -> list[str]:
        """The inputs that would be accepted; none once the game is over."""
        return list(self._scene["legal"])

    @property
    def score(self) -> int:
        return int(self._scene["score"])

    @property
    def turn(self) -> int:
        """How many inputs have been accepted."""
        return int(self._scene["turn"])

    @property
    def over(self) -> bool:
        return bool(self._scene["over"])

    @property
    def won(self) -> bool | None:
        """`None` before the end, and in a game without a goal."""
        return self._scene.get("won")

    @property
    def clock(self) -> dict[str, Any] | None:
        """In a timed game that is not over: `earliest`, `default_time`, `deadline` and `closing`."""
        keys = ["earliest", "default_time", "deadline", "closing"]
        return {key: self._scene[key] for key in keys} if "deadline" in self._scene else None

    @property
    def inputs(self) -> list[str]:
        """Those made so far, bounces too."""
        return self._session.inputs()

    @property
    def tallies(self) -> dict[str, int]:
        """The figures of a results screen."""
        return dict(json.loads(self._session.tallies()))

    @property
    def code(self) -> str:
        """The replay, as a share code."""
        return self._session.code(self.player)

    @property
    def observation(self) -> NDArray[np.uint8]:
        """As an environment gives it."""
        return self._session.observe()[0]

    @property
    def action_mask(self) -> NDArray[np.int8]:
        """For each action, 1 if it is legal."""
        return self._session.observe()[1].view(np.int8)

    def step(self, input: str | SupportsIndex) -> Step:
        """Makes an input, given as text or as an action. An illegal one raises ValueError, and changes nothing."""
        if isinstance(input, str):
            answer = self._session.step(input)
        elif isinstance(input, SupportsIndex) and not isinstance(input, bool):
            answer = self._session.act(input.__index__())
        else:
            raise TypeError(f"an input is a str or an action's number, not {type(input).__name__}")
        self._known = None
        return Step(json.loads(answer))

    def undo(self) -> bool:
        """Takes back the last input. False if there is none."""
        self._known = None
        return self._session.undo()

    def copy(self) -> Game:
        """A game that goes its own way. It has the same seed, and so the same draws to come."""
        return Game(self._session.copy(), self.player)

    def show(self) -> None:
        """Prints the board, in colour if that goes to a terminal."""
        print(_picture.as_text(*self._board(), coloured=sys.stdout.isatty() and not os.environ.get("NO_COLOR")))

    def _board(self) -> tuple[list[list[_picture.Tile]], list[str]]:
        rows, notes = self._session.board() or ([], [self.position])
        ending = {True: " Won.", False: " Lost.", None: " Over."}[self.won] if self.over else ""
        return rows, [*notes, f"Score: {self.score}.{ending}"]

    def __str__(self) -> str:
        return _picture.as_text(*self._board(), coloured=False)

    def _repr_html_(self) -> str:
        return _picture.as_html(*self._board())

    def __repr__(self) -> str:
        return f"<Game {self.game}, {self.mode}: {self.position}>"

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.game, module_of(self.game).name, self.code)


def _unpickle(game: str, module: str, code: str) -> Game:
    module_of(game, module)
    return resume(code)


# A game, a share code or JSON, the bytes of a replay in any form, or the path of a file of one replay.
Replay = Game | str | bytes | bytearray | memoryview | os.PathLike[str]


def start(
    game: str,
    *,
    seed: str | int | None = None,
    mode: str | None = None,
    rules: int | None = None,
    position: str | None = None,
    player: str = "",
) -> Game:
    """Begins a game. A seed that is not given is drawn, and without a position the game is dealt."""
    asked = request(game=game, seed=seed_text(seed), mode=mode, rules=rules, position=position)
    session = module_of(game).engine.start(asked, secrets.token_hex(16))
    session.code(player)  # A name that no replay can hold is refused now, and not after the game.
    return Game(session, player)


def resume(replay: Replay) -> Game:
    """The game of a replay, after its last input. An invalid replay raises ValueError."""
    data = _bytes_of(replay)
    module, verdict = judge(data)
    if not verdict:
        raise ValueError(verdict.message)
    return Game(module.engine.resume(data), verdict.player or "")


def verify(replay: Replay) -> Verdict:
    """Plays a replay again. One that is invalid gets a verdict too."""
    return judge(_bytes_of(replay))[1]


def judge(replay: bytes) -> tuple[Module, Verdict]:
    """The verdict of the module that has the replay's game, or else ours."""
    refusals = []
    for module in MODULES:
        verdict = Verdict(json.loads(module.engine.verify(replay)))
        if verdict.reason != "unknown_rules" or not str(verdict.message).startswith("no game "):
            return module, verdict
        refusals.append((module, verdict))
    return refusals[0]


def seed_text(seed: object) -> str | None:
    """The number 7 is the text "7", as `--seed 7` is."""
    if seed is None or isinstance(seed, str):
        return seed
    if isinstance(seed, int | np.integer) and not isinstance(seed, bool):
        return str(seed)
    raise TypeError(f"a seed is a str or an int, not {type(seed).__name__}")


def _bytes_of(replay: Replay) -> bytes:
    if isinstance(replay, Game):
        return replay.code.encode()
    if isinstance(replay, str):
        return replay.encode(errors="surrogatepass")
    if isinstance(replay, bytes | bytearray | memoryview):
        return bytes(replay)
    if isinstance(replay, os.PathLike):
        with open(replay, "rb") as file:
            return file.read(MODULES[0].engine.LIMIT + 1)
    raise TypeError(f"a replay is a Game, a str, bytes or a path, not {type(replay).__name__}")
