"""Answers, whose attributes are the keys of the commands' JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar


class Answer:
    """An answer of the engine. A key that the JSON leaves out is `None`."""

    _parts: ClassVar[dict[str, type[Answer]]] = {}

    def __init__(self, keys: dict[str, Any]) -> None:
        self.__dict__.update(keys)
        self._keys = keys
        for name, part in self._parts.items():
            value = keys[name]
            setattr(self, name, [part(item) for item in value] if isinstance(value, list) else part(value))

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        return dict(self._keys)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and type(self) is type(other) and self._keys == other._keys

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={getattr(self, key)!r}' for key in self._keys)})"


class GameInfo(Answer):
    """One rules version of a game."""

    game: str
    rules: int
    modes: list[str]
    about: str
    how_to_type: str
    timed: bool
    draws_in_play: bool


class Step(Answer):
    """What an input did, and how the game stands after it."""

    input: str
    accepted: bool
    time: int
    gain: int
    events: list[dict[str, Any]]
    position: str
    legal: list[str]
    score: int
    over: bool
    turn: int
    won: bool | None = None
    earliest: int | None = None
    default_time: int | None = None
    deadline: int | None = None
    closing: str | None = None


class Verdict(Answer):
    """What the verifier says of a replay. It is true if the replay is valid."""

    valid: bool
    game: str | None = None
    rules: int | None = None
    mode: str | None = None
    seed: str | None = None
    typed_start: bool | None = None
    player: str | None = None
    score: int | None = None
    over: bool | None = None
    won: bool | None = None
    digest: str | None = None
    reason: str | None = None
    message: str | None = None
    at: int | None = None
    claimed: int | None = None
    actual: int | None = None

    def __bool__(self) -> bool:
        return self.valid


class Hint(Answer):
    """An input, and what the search thinks of it."""

    input: str
    action: int
    value: float
    why: str
    line: list[str]
    exact: bool
    wins: bool | None = None


class Hints(Answer):
    """The best next inputs, best first. It can be indexed, as `hints` can."""

    _parts: ClassVar[dict[str, type[Answer]]] = {"hints": Hint}

    hints: list[Hint]
    position: str

    def __getitem__(self, index: int) -> Hint:
        return self.hints[index]

    def __iter__(self) -> Iterator[Hint]:
        return iter(self.hints)

    def __len__(self) -> int:
        return len(self.hints)


class Estimate(Answer):
    """Where the best possible score probably lies."""

    low: int
    high: int | None


class Solution(Verdict):
    """The best game that a search found, verified."""

    _parts: ClassVar[dict[str, type[Answer]]] = {"estimate": Estimate}

    score: int
    code: str
    replay: str
    inputs: list[str]
    optimal: bool
    estimate: Estimate
    nodes: int
    seconds: float
    outcome: str | None = None
    shortest: bool | None = None


class ReviewedMove(Answer):
    """One input of a review."""

    input: str
    accepted: bool
    best: str
    why: str
    line: list[str]
    loss: float
    lost_win: bool
    exact: bool
    grade: str | None
    luck: float


class Review(Answer):
    """How well a game was played."""

    _parts: ClassVar[dict[str, type[Answer]]] = {"moves": ReviewedMove}

    moves: list[ReviewedMove]
    accuracy: float | None
    luck: float
    worst: list[int]
    note: str | None
