#!/usr/bin/env python3
"""Learns `gems` in about a minute, with numpy alone, and then plays it as a bot of `simulate`.

    python3 examples/learn_gems.py train weights.npz
    playproof simulate gems --games 200 --bot random,greedy \\
        --bot 'learned=exec:python3 examples/learn_gems.py play weights.npz' -o runs.replay
    playproof report runs.replay -o report.html

A small network learns what a swap will score, cascades included. It sees the cells around the swap, and of each
only whether it has the colour of either gem. So what it learns of one colour, place or direction holds for all.
"""

import argparse
import json
import sys
from typing import Any

import gymnasium
import numpy as np
import playproof
from numpy.typing import NDArray

Array = NDArray[Any]
Weights = dict[str, Array]

SPEC = playproof.spec("gems")
GAMES, HIDDEN, RATE, EXPLORATION = 256, 48, 0.003, 0.2
SIDE, MARGIN = 8, 4

# An action is twice its first cell's index, plus 1 for a swap downward. Its window reaches along the swap
# and across it, on a board with an empty margin.
ROW, COLUMN = np.divmod(np.arange(len(SPEC.actions)) // 2, SIDE)
DOWN = np.arange(len(SPEC.actions)) % 2
ALONG, ACROSS = np.array([(0, 0), (1, 0)] + [(a, b) for a in range(-3, 5) for b in range(-3, 4)]).T
WINDOWS = (MARGIN + ROW[:, None] + np.where(DOWN[:, None], ALONG, ACROSS)) * (SIDE + 2 * MARGIN) + (
    MARGIN + COLUMN[:, None] + np.where(DOWN[:, None], ACROSS, ALONG)
)
PLACES = np.eye(2 * SIDE, dtype=bool)[2 * ROW + DOWN]
FEATURES = 2 * (len(ALONG) - 2) + PLACES.shape[1]


def features(observations: Array, games: Array, actions: Array) -> Array:
    """A row for each pair of a game and an action."""
    colours = np.einsum("gcyx,c->gyx", SPEC.planes(observations), np.arange(1, 7, dtype=np.uint8))
    boards = np.pad(colours, [(0, 0), (MARGIN, MARGIN), (MARGIN, MARGIN)])
    cells = boards.ravel().take(games[:, None] * boards[0].size + WINDOWS[actions])
    first, second, around = cells[:, :1], cells[:, 1:2], cells[:, 2:]
    return np.hstack([around == first, around == second, PLACES[actions]]).astype(np.float32)


def forward(weights: Weights, rows: Array) -> tuple[Array, Array]:
    """The hidden layer, and each row's expected gain in hundreds of points."""
    hidden = np.maximum(rows @ weights["inner"] + weights["bias"], 0)
    return hidden, hidden @ weights["outer"]


def values(weights: Weights, observations: Array, masks: Array) -> Array:
    games, actions = np.nonzero(masks)
    table = np.full(masks.shape, -np.inf, np.float32)
    table[games, actions] = forward(weights, features(observations, games, actions))[1]
    return table


def gradients(weights: Weights, rows: Array, targets: Array) -> Weights:
    """Of the mean squared error."""
    hidden, guesses = forward(weights, rows)
    errors = (guesses - targets.astype(np.float32)) / len(rows)
    back = errors[:, None] * weights["outer"] * (hidden > 0)
    return {"inner": rows.T @ back, "bias": back.sum(0), "outer": errors @ hidden}


def train(steps: int, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    shapes = {"inner": (FEATURES, HIDDEN), "bias": (HIDDEN,), "outer": (HIDDEN,)}
    weights = {name: random.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}
    squares = {name: np.ones_like(array) for name, array in weights.items()}
    envs = gymnasium.make_vec("playproof/gems-v1", num_envs=GAMES)
    observations, info = envs.reset(seed=seed)
    gains = []
    for step in range(1, steps + 1):
        masks = info["action_mask"]
        explores = random.random((GAMES, 1)) < EXPLORATION
        anything = masks * (1 + random.random(masks.shape))
        actions = np.where(explores, anything, values(weights, observations, masks)).argmax(1)
        # A game that is over has no legal action. Its step begins the next game, and teaches nothing.
        live = np.flatnonzero(masks.any(1))
        rows = features(observations, live, actions[live])
        observations, rewards, _, _, info = envs.step(actions)
        if len(live) == 0:
            continue
        # RMSProp, at a rate that falls to 0.
        for name, gradient in gradients(weights, rows, rewards[live] / 100).items():
            squares[name] += max(0.01, 1 / step) * (gradient**2 - squares[name])
            weights[name] -= RATE * (1 - step / steps) * gradient / (np.sqrt(squares[name]) + 1e-8)
        gains.append(rewards[live].mean())
        if len(gains) % 1000 == 0:
            print(f"step {step}: {20 * np.mean(gains[-1000:]):.0f} points a game, while exploring", file=sys.stderr)
    return weights


def ask(**request: str | int) -> Any:
    print(json.dumps(request), flush=True)
    return json.loads(sys.stdin.readline())


def play(weights: Weights) -> None:
    """Speaks the protocol of docs/your-own-bot.md."""
    for opening in sys.stdin:
        scene = json.loads(opening)
        while not scene["over"]:
            seen = ask(op="observe")
            table = values(weights, np.array([seen["observation"]], np.uint8), np.array([seen["action_mask"]]))
            scene = ask(op="step", input=int(table.argmax()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["train", "play"])
    parser.add_argument("weights", help="the .npz file that `train` writes and `play` reads")
    parser.add_argument("--steps", type=int, default=10_000, help=f"of {GAMES} games each")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.task == "train":
        learned: dict[str, Any] = train(arguments.steps, arguments.seed)
        np.savez(arguments.weights, **learned)
    else:
        play(dict(np.load(arguments.weights)))


if __name__ == "__main__":
    main()
