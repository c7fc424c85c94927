"""Gymnasium environments. `gymnasium.make` and `gymnasium.make_vec` build them."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._game import Game, resume, seed_text, start
from ._registry import games, module_of, request
from ._spec import spec

PATIENCE = 500
MOST_ENVS = 1 << 18
MOST_COUNT = (1 << 32) - 1

Info = dict[str, Any]
Observations = NDArray[np.uint8]


def _whole(name: str, value: int, least: int, most: int = MOST_COUNT) -> int:
    if not isinstance(value, int | np.integer) or isinstance(value, bool):
        raise TypeError(f"`{name}` is a whole number, not {type(value).__name__}")
    if not least <= value <= most:
        raise ValueError(f"`{name}` is from {least} to {most}, not {value}")
    return int(value)


class _Episodes:
    """What the two kinds of environment share: their options, their spaces and their seeds."""

    def __init__(
        self,
        game: str,
        count: int,
        *,
        mode: str | None,
        rules: int | None,
        position: str | None,
        pace: int | None,
        patience: int,
        module: str | None,
        threads: int | None = 1,
        most_steps: int | None = None,
    ) -> None:
        engine = module_of(game, module).engine
        self.spec = spec(game, mode=mode, rules=rules)
        if pace is not None and not any(it.timed for it in games() if (it.game, it.rules) == (game, self.spec.rules)):
            raise ValueError(f"`{game}` is not timed, so it takes no `pace`")
        self.native = engine.environment(
            request(game=game, mode=mode, rules=rules),
            _whole("num_envs", count, 1, MOST_ENVS),
            None if threads is None else _whole("threads", threads, 1),
            None if pace is None else _whole("pace", pace, 0),
            _whole("patience", patience, 1),
            None if most_steps is None else _whole("max_episode_steps", most_steps, 1),
        )
        if position is not None:
            self.native.set_start(self._printed(position))
        self.unseeded = set(range(count))
        self.observation_space = spaces.Box(0, 255 if self.spec.text else 1, (self.spec.size,), np.uint8)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(len(self.spec.actions))

    def _printed(self, typed: str) -> str:
        return start(self.spec.game, mode=self.spec.mode, rules=self.spec.rules, position=typed).position

    def reset(self, seeds: list[tuple[int, str | None]], typed: str | None, random: np.random.Generator) -> None:
        """An episode without a seed follows from the last one, and the very first from `random`."""
        position = None if typed is None else self._printed(typed)
        if self.unseeded:
            seeds = [
                (at, random.bytes(16).hex() if seed is None and at in self.unseeded else seed) for at, seed in seeds
            ]
        self.native.reset(seeds, position)
        self.unseeded.difference_update(index for index, _ in seeds)

    def require_reset(self) -> None:
        if self.unseeded:
            raise gymnasium.error.ResetNeeded("no game has begun: call `reset` first")


def _options(options: dict[str, Any] | None, *known: str) -> dict[str, Any]:
    for key in options or {}:
        if key not in known:
            raise ValueError(f"`reset` has no option {key!r}; it takes {', '.join(known)}")
    return options or {}


def _render_mode(asked: str | None, known: list[str]) -> str | None:
    if asked is not None and asked not in known:
        raise ValueError(f"no `render_mode` {asked!r}; the modes are {', '.join(known)}")
    return asked


class Env(gymnasium.Env[Observations, np.int64]):
    """One game after another. `docs/python.md` describes the options."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 4}

    def __init__(
        self,
        game: str,
        *,
        mode: str | None = None,
        rules: int | None = None,
        position: str | None = None,
        pace: int | None = None,
        patience: int = PATIENCE,
        render_mode: str | None = None,
        module: str | None = None,
    ) -> None:
        self.render_mode = _render_mode(render_mode, self.metadata["render_modes"])
        self._episodes = _Episodes(
            game, 1, mode=mode, rules=rules, position=position, pace=pace, patience=patience, module=module
        )
        self.game_spec = self._episodes.spec
        self.observation_space, self.action_space = self._episodes.observation_space, self._episodes.action_space

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Info]:
        """`options` may have a `position`, and a `seed` in any text, for this episode."""
        options = _options(options, "position", "seed")
        super().reset(seed=seed)
        self._episodes.reset([(0, seed_text(options.get("seed", seed)))], options.get("position"), self.np_random)
        observation, mask, *_ = self._episodes.native.step_one(None)
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": mask}

    def step(self, action: np.int64 | int) -> tuple[Observations, float, bool, bool, Info]:
        episodes = self._episodes
        if episodes.unseeded:
            episodes.require_reset()
        observation, mask, reward, terminated, truncated = episodes.native.step_one(operator.index(action))
        info: Info = {"action_mask": mask}
        if terminated or truncated:
            info["replay"] = episodes.native.replay(0)
        if self.render_mode == "human":
            self.render()
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name by which sb3-contrib asks for them."""
        self._episodes.require_reset()
        return self._episodes.native.step_one(None)[1].view(np.bool_)

    def replay(self) -> str:
        """The episode so far, as a share code."""
        self._episodes.require_reset()
        return self._episodes.native.replay(0)

    def game(self) -> Game:
        """A copy of the episode so far, to show or to search."""
        return resume(self.replay())

    def render(self) -> str | None:
        if self.render_mode == "human":
            self.game().show()
        return str(self.game()) if self.render_mode == "ansi" else None


class VectorEnv(gymnasium.vector.VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """Many games, with one call into Rust a step. It plays just as `SyncVectorEnv` would."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        mode: str | None = None,
        rules: int | None = None,
        position: str | None = None,
        pace: int | None = None,
        patience: int = PATIENCE,
        max_episode_steps: int | None = None,
        threads: int | None = None,
        replays: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        module: str | None = None,
    ) -> None:
        self.render_mode = _render_mode(render_mode, self.metadata["render_modes"])
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._episodes = _Episodes(
            game,
            num_envs,
            mode=mode,
            rules=rules,
            position=position,
            pace=pace,
            patience=patience,
            module=module,
            threads=threads,
            most_steps=max_episode_steps,
        )
        self.num_envs, self.game_spec, self._replays = int(num_envs), self._episodes.spec, replays
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._ended: set[int] = set()  # Those that wait for a `reset`, where none is automatic.
        self.single_observation_space = self._episodes.observation_space
        self.single_action_space = self._episodes.action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        """Game `i` gets `seed + i`, or `seed[i]`. `options` may have a `position` and a `reset_mask`."""
        options = _options(options, "position", "reset_mask")
        if seed is None:
            seed = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        if isinstance(seed, str) or not isinstance(seed, Sequence | np.ndarray):
            raise TypeError(f"`seed` is an int or a list of seeds, not {type(seed).__name__}")
        if len(seed) != self.num_envs:
            raise ValueError(f"give {self.num_envs} seeds, one for each environment, not {len(seed)}")
        indices: Sequence[int] = range(self.num_envs)
        if "reset_mask" in options:
            self._episodes.require_reset()
            indices = np.flatnonzero(self._vector("reset_mask", options["reset_mask"], "b", "booleans")).tolist()
        self._episodes.reset([(at, seed_text(seed[at])) for at in indices], options.get("position"), self.np_random)
        self._ended.difference_update(indices)
        observations, info, _ = self._run(None)
        return observations, info

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        self._episodes.require_reset()
        if self._ended:
            raise gymnasium.error.ResetNeeded(f"game {min(self._ended)} has ended: call `reset` with a `reset_mask`")
        codes = self._vector("actions", actions, "iu", "integers").astype(np.int64)
        observations, info, (rewards, terminations, truncations, any_ended) = self._run(codes)
        if any_ended and self.autoreset_mode is AutoresetMode.DISABLED:
            self._ended = set(np.flatnonzero(terminations | truncations).tolist())
        if any_ended and self._replays:
            info["_replay"], info["replay"] = terminations | truncations, np.full(self.num_envs, None)
            for index in np.flatnonzero(info["_replay"]):
                info["replay"][index] = self.replay(index)
        if any_ended and self.autoreset_mode is AutoresetMode.SAME_STEP:
            observations, info = self._begin_next(terminations | truncations, observations, info)
        return observations, rewards, terminations, truncations, info

    def _begin_next(self, ended: NDArray[np.bool_], last: Observations, last_info: Info) -> tuple[Observations, Info]:
        indices, final = np.flatnonzero(ended).tolist(), np.full(self.num_envs, None)
        for index in indices:
            final[index] = last[index].copy()
        self._episodes.native.reset([(index, None) for index in indices], None)
        observations, info, _ = self._run(None)
        final_info = {**last_info, "_action_mask": ended.copy()}
        info.update(final_obs=final, _final_obs=ended.copy(), final_info=final_info, _final_info=ended)
        return observations, info

    def _run(self, actions: NDArray[np.int64] | None) -> tuple[Observations, Info, tuple[Any, ...]]:
        observations = np.empty((self.num_envs, self.game_spec.size), np.uint8)
        masks = np.empty((self.num_envs, len(self.game_spec.actions)), np.int8)
        autoreset = self.autoreset_mode is AutoresetMode.NEXT_STEP
        statuses = self._episodes.native.step_all(actions, autoreset, observations, masks)
        return observations, {"action_mask": masks, "_action_mask": self._everyone.copy()}, statuses

    def _vector(self, name: str, given: ArrayLike, kinds: str, plural: str) -> NDArray[Any]:
        array = np.asarray(given)
        if array.shape != (self.num_envs,):
            raise ValueError(f"`{name}` must have the shape ({self.num_envs},), not {array.shape}")
        if array.dtype.kind not in kinds:
            raise TypeError(f"`{name}` must be {plural}, not {array.dtype}")
        return array

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game."""
        self._episodes.require_reset()
        masks: NDArray[np.bool_] = self._run(None)[1]["action_mask"].view(np.bool_)
        return masks

    def replay(self, index: int | np.integer[Any]) -> str:
        """One episode so far, as a share code. One that has ended stays until the next begins."""
        self._episodes.require_reset()
        return self._episodes.native.replay(range(self.num_envs)[index])

    def game(self, index: int) -> Game:
        """A copy of one episode so far, to show or to search."""
        return resume(self.replay(index))

    def render(self) -> tuple[str, ...] | None:
        return tuple(str(self.game(index)) for index in range(self.num_envs)) if self.render_mode else None
