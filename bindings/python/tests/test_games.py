import gzip
import io
import json
import os
import pickle
import signal
import threading
import time

import numpy as np
import playproof
import pytest
import twenty48  # noqa: F401


def played_out(name, **start):
    game = playproof.start(name, seed="out", **start)
    while not game.over:
        game.step(game.legal[-1])
    return game


def test_the_corpus_keeps_its_verdicts(root):
    lines = (root / "replays/verdicts.jsonl").read_text().splitlines()
    assert len(lines) > 50
    for frozen in map(json.loads, lines):
        path = root / "replays" / frozen.pop("source")
        assert frozen.items() <= playproof.verify(path).to_dict().items(), path
        read = list(playproof.read(path, skip_invalid=True))
        assert [played.digest for played in read] == ([frozen["digest"]] if frozen["valid"] else []), path


def test_a_game_can_be_copied_pickled_and_undone():
    game = playproof.start("2048", seed=np.int64(3), player="Ada")
    step = game.step(game.spec.action(game.legal[0]))
    twins = [game.copy(), pickle.loads(pickle.dumps(game)), playproof.resume(game.code)]
    assert [game.undo(), game.undo(), game.inputs] == [True, False, []]
    assert {(twin.position, twin.player) for twin in twins} == {(step.position, "Ada")}


def test_a_board_is_shown_as_text_and_as_html():
    game = playproof.start("gems", position="GBY/RGG/BYR")
    assert str(game).splitlines()[:2] == ["     a b c", "  1  G B Y"] and str(game).endswith("Score: 0.")
    assert game._repr_html_().count("<td") == 16
    assert "&lt;b&gt;" in playproof._picture.as_html([[("<b>", None, False)]], [])


def cells(plane):
    return [f"{chr(ord('a') + column)}{row + 1}" for row, column in np.argwhere(plane)]


def view(name, position, **start):
    game = playproof.start(name, position=position, **start)
    planes = zip(game.spec.plane_names, game.spec.planes(game.observation), strict=True)
    return {name: cells(plane) for name, plane in planes}, game.spec.numbers(game.observation)


def test_planes_and_numbers_are_as_the_pages_say():
    planes, numbers = view("gems", "GBhY/R*Gv/BYRx turn=3 score=700", mode="special")
    assert [planes["colour 0"], planes["colour 3"]] == [["a2", "c3"], ["a1", "c2"]]
    assert [planes[f"special {kind}"] for kind in range(4)] == [["b1"], ["c2"], ["c3"], ["b2"]]
    assert numbers == {"moves_left": 17, "points_to_win": 1300}

    planes, _ = view("samegame", "15./223")
    assert [planes[f"colour {colour}"] for colour in range(5)] == [["a1"], ["a2", "b2"], ["c2"], [], ["b1"]]

    planes, numbers = view("2048", "2,.,.,./.,.,.,./.,.,.,./.,.,.,2048 turn=5")
    assert (planes["tile 1"], planes["tile 11"], len(planes["tile 0"])) == (["a1"], ["d4"], 14)

    board = playproof.start("halibut", seed=1).position.split()[0]
    _, numbers = view("halibut", f"{board} turn=9 score=-5 cleared=30 wildmark=40 buttonmark=-300")
    assert numbers == {"turn": 9, "panels_left": 70, "gain_over_wildmark": -45, "gain_over_buttonmark": 295}


def test_a_file_is_read_as_what_an_environment_would_have_shown():
    games = [played_out(info.game) for info in playproof.games()]
    packed = gzip.compress("\n".join(game.code for game in games).encode())
    for game, played in zip(games, playproof.read(gzip.GzipFile(fileobj=io.BytesIO(packed))), strict=True):
        assert (played.code, played.rewards.sum(), played.accepted.all()) == (game.code, game.score, True)
        env = playproof.Env(game.game)
        observation, info = env.reset(options={"seed": "out"})
        for seen, mask, action in zip(played.observations, played.action_masks, played.actions, strict=True):
            assert np.array_equal(seen, observation) and np.array_equal(mask, info["action_mask"])
            observation, _, _, _, info = env.step(action)
        assert np.array_equal(played.final_observation, observation) and info["replay"] == game.code


def test_reading_names_an_invalid_replay_or_skips_it(tmp_path):
    claim = {"game": "gems", "seed": "s3", "position": "GBY/RGG/BYR", "inputs": ["a1-b1", "a1-a2"]}
    path = tmp_path / "runs"
    path.write_text("\n".join(json.dumps({**claim, "score": score}) for score in [30, 31, 30]))
    with pytest.raises(ValueError, match="runs, replay 2: the replay claims a score of 31"):
        list(playproof.read(path))
    assert [played.accepted.tolist() for played in playproof.read(path, skip_invalid=True)] == [[False, True]] * 2
    with pytest.raises(FileNotFoundError):
        next(playproof.read(tmp_path / "none"))
    with pytest.raises(TypeError):
        next(playproof.read(io.StringIO("text")))


def test_a_search_takes_a_goal():
    game = playproof.start("gems", seed=1, position="GBY/RGG/BYR turn=19 score=1490")
    assert playproof.solve(game, goal="win", nodes=1000).outcome == "won"
    assert [playproof.hint(game, goal=goal, nodes=1000)[0].wins for goal in ["win", "score"]] == [True, None]
    with pytest.raises(ValueError, match="`samegame` has no goal"):
        playproof.review(playproof.start("samegame"), goal="win")


@pytest.mark.parametrize("name", ["gems", "samegame"])
@pytest.mark.parametrize("search", [playproof.solve, playproof.hint, playproof.review])
def test_ctrl_c_stops_a_search_and_other_threads_run_meanwhile(search, name):
    game = playproof.start(name, seed=1)
    game.step(game.legal[0])
    # A program that a shell runs in the background begins with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        search(game, time=30)
    assert time.monotonic() - began < 25


GAME = playproof.start("gems", seed=1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: playproof.start("gem"), ValueError, "no game `gem`; did you mean `gems`.*other modules add 2048"),
        (lambda: playproof.start(None), TypeError, "a game's id"),
        (lambda: playproof.start("gems", rules=2), ValueError, "rules version 2"),
        (lambda: playproof.start("gems", seed=1.5), TypeError, "a seed"),
        (lambda: playproof.start("gems", position=b"RGB"), TypeError, "`position`"),
        (lambda: playproof.start("gems", player="x" * 300), ValueError, "name"),
        (lambda: GAME.step("a1-c1"), ValueError, "`a1-c1` is illegal: a1 and c1 are not adjacent"),
        (lambda: GAME.step(14), ValueError, "no input of `gems` has the number 14"),
        (lambda: GAME.step(None), TypeError, "an input"),
        (lambda: GAME.spec.planes(np.zeros(5)), ValueError, "shape"),
        (lambda: playproof.verify(7), TypeError, "a replay"),
        (lambda: playproof.solve("nonsense"), ValueError, "replay"),
        (lambda: playproof.solve(GAME, nodes=0), ValueError, "`nodes`"),
        (lambda: playproof.solve(GAME, nodes="many"), TypeError, "`nodes`"),
        (lambda: playproof.solve(GAME, nodes=5, time=1), ValueError, "only one of"),
        (lambda: playproof.solve(GAME, time=-1), ValueError, "`time`"),
        (lambda: playproof.solve(GAME, memory=256), ValueError, "`memory`"),
        (lambda: playproof.solve(GAME, width=10**15, memory=10**18), ValueError, "this machine has only"),
        (lambda: playproof.solve(GAME, top=2), TypeError, "unexpected keyword argument 'top'"),
        (lambda: playproof.hint(GAME, goal="fun"), ValueError, "`goal`"),
    ],
)
def test_a_wrong_call_raises_pythons_usual_error(call, error, words):
    with pytest.raises(error, match=words):
        call()
