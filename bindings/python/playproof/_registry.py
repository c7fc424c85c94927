"""The modules of games that have been imported: ours, and any maker's."""

from __future__ import annotations

import importlib
import importlib.metadata
import json
from typing import TYPE_CHECKING, Any, NamedTuple

import gymnasium
import numpy as np

from ._answers import GameInfo

if TYPE_CHECKING:
    from ._native import Engine

VERSION = importlib.metadata.version("playproof")


class Module(NamedTuple):
    name: str
    engine: Engine


# Ours is the first.
MODULES: list[Module] = []
BY_GAME: dict[str, Module] = {}


def register(name: str, version: str, engine: Engine) -> None:
    """Every module of games calls this when it is imported."""
    if version != VERSION:
        raise ImportError(f"`{name}` was built for playproof {version}, but {VERSION} is installed: build it again")
    infos = [GameInfo(keys) for keys in json.loads(engine.games())]
    for info in infos:
        if info.game in BY_GAME:
            raise ImportError(f"`{name}` has the game `{info.game}`, and so has `{BY_GAME[info.game].name}`")
    MODULES.append(Module(name, engine))
    for info in infos:
        BY_GAME[info.game] = MODULES[-1]
        gymnasium.register(
            f"playproof/{info.game}-v{info.rules}",
            entry_point="playproof:Env",
            vector_entry_point="playproof:VectorEnv",
            kwargs={"game": info.game, "rules": info.rules, "module": name},
        )


def games() -> list[GameInfo]:
    """Every rules version of every game."""
    return [GameInfo(keys) for module in MODULES for keys in json.loads(module.engine.games())]


def module_of(game: str, imported: str | None = None) -> Module:
    """The module that has a game. `imported` names one to import first, as a new process must."""
    if imported is not None:
        importlib.import_module(imported)
    if not isinstance(game, str):
        raise TypeError(f"a game's id is a str, not {type(game).__name__}")
    if game in BY_GAME:
        return BY_GAME[game]
    try:
        MODULES[0].engine.spec(request(game=game))
    except ValueError as unknown:
        others = [name for name, module in BY_GAME.items() if module is not MODULES[0]]
        if others:
            raise ValueError(f"{unknown} (other modules add {', '.join(others)})") from None
        raise
    return MODULES[0]


def request(**keys: Any) -> str:
    """A request as JSON, in which numpy's numbers are numbers too."""

    def plain(value: object) -> object:
        if isinstance(value, np.integer | np.floating | np.bool_):
            return value.item()
        key = next((key for key, given in keys.items() if given is value), "an option")
        raise TypeError(f"`{key}` cannot be a {type(value).__name__}")

    return json.dumps(keys, default=plain, allow_nan=False)
