#!/usr/bin/env python3
"""A bot for any game: it tries each input under a few imagined draws, and makes the best.

    playproof simulate gems --games 20 --bot greedy --bot 'mine=exec:python3 examples/agent.py'

docs/your-own-bot.md describes the protocol.
"""

import json
import sys
from functools import partial
from typing import TypedDict

SAMPLES = 4


class Scene(TypedDict):
    """The keys of an answer that this bot reads."""

    legal: list[str]
    score: int
    over: bool


def ask(**request: str | int) -> Scene:
    """Sends one request, and waits for its answer."""
    print(json.dumps(request), flush=True)
    answer: Scene = json.loads(sys.stdin.readline())
    if "error" in answer:
        sys.exit(f"{request} was refused: {answer}")
    return answer


def worth(game: int, move: str) -> int:
    """Every input meets the same draws, so that luck favours none of them, and every game has its own."""
    samples = range(game * SAMPLES, (game + 1) * SAMPLES)
    return sum(ask(op="try", input=move, draws=draws)["score"] for draws in samples)


def main() -> None:
    # Each game begins with a line that nobody asked for. After the last, the input ends.
    for opening in sys.stdin:
        scene: Scene = json.loads(opening)
        game: int = json.loads(opening)["number"]
        while not scene["over"]:
            scene = ask(op="step", input=max(scene["legal"], key=partial(worth, game)))


if __name__ == "__main__":
    main()
