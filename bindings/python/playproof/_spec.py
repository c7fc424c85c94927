"""The actions and observations of a game in one mode."""

from __future__ import annotations

import functools
import json
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._registry import module_of, request


class Spec:
    """What the numbers of a game's actions and observations mean."""

    def __init__(self, keys: dict[str, Any]) -> None:
        layout = keys["observation"]
        self.game: str = keys["game"]
        self.rules: int = keys["rules"]
        self.mode: str = keys["mode"]
        self.actions: tuple[str | None, ...] = tuple(keys["actions"])
        """The input that each action stands for, if any."""
        self.size: int = layout["size"]
        """The bytes of an observation."""
        self.text: bool = layout["text"]
        """Whether an observation is the position's text, since the game has no numeric view."""
        self.plane_names: tuple[str, ...] = tuple(
            group["name"] if group["count"] == 1 else f"{group['name']} {index}"
            for group in layout["planes"]
            for index in range(group["count"])
        )
        self.plane_shape: tuple[int, int, int] = (len(self.plane_names), layout["rows"], layout["columns"])
        self._numbers: list[dict[str, Any]] = layout["numbers"]
        self._plane_bytes = len(self.plane_names) * layout["rows"] * layout["columns"]
        self._codes = {text: code for code, text in enumerate(self.actions) if text is not None}

    def action(self, input: str) -> int:
        """The number of an input, as `legal` and hints spell it."""
        if input not in self._codes:
            raise ValueError(f"{input!r} is no input of `{self.game}`, in its canonical spelling")
        return self._codes[input]

    def planes(self, observations: ArrayLike) -> NDArray[Any]:
        """The planes of one observation or of many, as a view of the shape `(..., planes, rows, columns)`."""
        rows = self._rows(observations)
        return rows[..., : self._plane_bytes].reshape(*rows.shape[:-1], *self.plane_shape)

    def numbers(self, observations: ArrayLike) -> dict[str, NDArray[np.int64]]:
        """The numbers of one observation or of many, by name."""
        rows, first, numbers = self._rows(observations), self._plane_bytes, {}
        for number in self._numbers:
            weights = 1 << np.arange(number["bits"], dtype=np.int64)
            if number["signed"]:
                weights[-1:] *= -1
            numbers[number["name"]] = rows[..., first : first + len(weights)].astype(np.int64) @ weights
            first += len(weights)
        return numbers

    def _rows(self, observations: ArrayLike) -> NDArray[Any]:
        rows = np.asarray(observations)
        if rows.shape[-1:] != (self.size,):
            raise ValueError(f"observations of `{self.game}` have the shape (..., {self.size}), not {rows.shape}")
        return rows

    def __repr__(self) -> str:
        return f"<Spec of {self.game}, {self.mode}: {len(self.actions)} actions, {self.size} bytes an observation>"


def spec(game: str, *, mode: str | None = None, rules: int | None = None) -> Spec:
    """The actions and observations of a game, by default in its first mode and highest rules version."""
    module_of(game)
    return _cached(game, request(game=game, mode=mode, rules=rules))


@functools.cache
def _cached(game: str, asked: str) -> Spec:
    return Spec(json.loads(module_of(game).engine.spec(asked)))
