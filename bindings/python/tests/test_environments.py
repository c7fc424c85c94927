import copy
import multiprocessing

import gymnasium
import numpy as np
import playproof
import pytest
import twenty48  # noqa: F401
from gymnasium.utils.env_checker import check_env, data_equivalence

MODES = [(info.game, mode) for info in playproof.games() for mode in info.modes]
GAMES = [info.game for info in playproof.games()]


def make(game="gems", **options):
    return gymnasium.make(f"playproof/{game}-v1", **options)


def make_vec(game="gems", num_envs=3, **options):
    return gymnasium.make_vec(f"playproof/{game}-v1", num_envs=num_envs, **options)


def choose(masks, random):
    """Mostly legal actions, and one in five of any kind."""
    heeded = random.random((*masks.shape[:-1], 1)) > 0.2
    return (masks * heeded + random.random(masks.shape)).argmax(-1)


def episode(env, **reset):
    """Its observations, the sum of its rewards, and the verdict on its replay."""
    observation, info = env.reset(**reset)
    random, observations, total = np.random.default_rng(1), [observation], 0
    while "replay" not in info:
        observation, reward, terminated, truncated, info = env.step(choose(info["action_mask"], random))
        observations, total = [*observations, observation], total + reward
        assert ("replay" in info) == terminated and not truncated
    return observations, total, playproof.verify(info["replay"])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "mode"), MODES)
def test_check_env(game, mode):
    check_env(make(game, mode=mode).unwrapped)


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_an_episode_is_the_game_of_its_seed_and_its_rewards_add_up(game, mode):
    env = make(game, mode=mode)
    observations, total, verdict = episode(env, seed=5)
    dealt, ended = playproof.start(game, mode=mode, seed=5), env.unwrapped.game()
    assert (verdict.score, verdict.over, verdict.mode, verdict.seed) == (total, True, mode, dealt.seed)
    assert np.array_equal(observations[0], dealt.observation)
    assert np.array_equal(observations[-1], ended.observation)
    assert [dealt.spec.actions[action] for action in np.flatnonzero(dealt.action_mask)] == sorted(
        dealt.legal, key=dealt.spec.action
    )


def test_the_score_of_a_typed_start_is_in_the_rewards():
    _, total, verdict = episode(make(position="G B Y\nR G G\nB Y R\nturn=18 score=700"), seed=1)
    assert verdict.typed_start and verdict.score == total > 700


def test_a_start_that_is_over_ends_at_the_first_step():
    env = make()
    _, info = env.reset(options={"position": "GBY/RGG/BYR turn=20 score=90"})
    assert not info["action_mask"].any() and env.step(1)[1:4] == (90, True, False)
    assert env.reset()[1]["action_mask"].any()


def test_one_seed_makes_a_run_repeat_and_without_one_runs_differ():
    def seeds(seed):
        env = make()
        return [episode(env, seed=first)[2].seed for first in [seed, None, None]]

    assert seeds(1) == seeds(1)
    assert len({*seeds(1), *seeds(2), *seeds(None), *seeds(None)}) == 12


@pytest.mark.parametrize("game", GAMES)
def test_an_agent_that_is_never_accepted_is_truncated(game):
    env = make(game, patience=30)
    position = playproof.start(game, seed=0)
    # SameGame also accepts the cells of a group that its mask does not name.
    refused = [a for a in range(env.action_space.n) if not accepts(position, a)]
    while not refused:
        position.step(position.legal[0])
        refused = [a for a in range(env.action_space.n) if not accepts(position, a)]
    env.reset(seed=0, options={"position": position.position})
    steps = [env.step(refused[0]) for _ in range(30)]
    assert [step[3] for step in steps] == [False] * 29 + [True] or position.over
    assert playproof.verify(steps[-1][4]["replay"]).score == sum(step[1] for step in steps) == position.score


def accepts(game, action):
    try:
        return game.copy().step(action).accepted
    except ValueError:
        return False


def test_an_episode_ends_when_its_replay_is_full():
    env = make(patience=10**6)
    _, info = env.reset(seed=0)
    bounce = int(info["action_mask"].argmin())
    assert not any(env.step(bounce)[3] for _ in range(99_999))
    *_, truncated, info = env.step(bounce)
    assert truncated and playproof.verify(info["replay"])


def test_the_pace_is_the_time_that_an_action_takes():
    moves = []
    for pace in [700, None, 20_000, 2**32 - 1]:
        env = make("eighty-eight", pace=pace)
        _, total, verdict = episode(env, seed=3)
        assert verdict.over and verdict.score == total
        moves.append(env.unwrapped.game().inputs)
    assert moves[0][0].endswith("@700") and "@" not in "".join(moves[1]) and moves[3] == ["end@300000"]
    assert len(moves[0]) > len(moves[1]) > len(moves[2])


@pytest.mark.parametrize("autoreset_mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("game", GAMES)
def test_the_vector_plays_as_gymnasiums_own_does(game, autoreset_mode):
    options = {"max_episode_steps": 27, "patience": 2}
    ours = make_vec(game, 5, autoreset_mode=autoreset_mode, replays=True, **options)
    theirs = make_vec(game, 5, vectorization_mode="sync", vector_kwargs={"autoreset_mode": autoreset_mode}, **options)
    (observations, info), expected = ours.reset(seed=9), theirs.reset(seed=9)
    assert data_equivalence((observations, info), expected, exact=True) and observations in ours.observation_space
    random, ends = np.random.default_rng(0), 0
    for _ in range(60):
        actions = choose(info["action_mask"], random)
        (*arrays, info), (*expected, their_info) = ours.step(actions), theirs.step(actions)
        # A wrapper's time limit also marks a game that ends at that very step.
        expected[3] &= ~expected[2]
        assert data_equivalence(arrays, expected, exact=True)
        assert np.array_equal(info["action_mask"], their_info["action_mask"])
        assert data_equivalence(info.get("final_obs"), their_info.get("final_obs"), exact=True)
        last, their_last = info.get("final_info", info), their_info.get("final_info", their_info)
        for index in np.flatnonzero(their_last.get("_replay", [])):
            assert last["replay"][index] == their_last["replay"][index]
        ends += (arrays[2] | arrays[3]).sum()
    assert ends >= 10


def run(envs, steps=25):
    results, random = [envs.reset(seed=4)], np.random.default_rng(0)
    for _ in range(steps):
        results.append(envs.step(choose(results[-1][-1]["action_mask"], random)))
    return results


def test_threads_change_nothing():
    # With so many games, a step lasts until the helpers have woken.
    one, three = (run(make_vec("2048", 2003, threads=threads, max_episode_steps=5), 12) for threads in [1, 3])
    assert data_equivalence(one, three, exact=True)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_step_on():
    envs = make_vec(num_envs=100, threads=2)
    run(envs, 2)
    child = multiprocessing.get_context("fork").Process(target=run, args=(envs, 2), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_new_process_imports_a_makers_game_by_itself():
    envs = make_vec("2048", 1, vectorization_mode="async", vector_kwargs={"context": "spawn"})
    assert np.array_equal(envs.reset(seed=2)[0][0], playproof.start("2048", seed=2).observation)
    envs.close()


def test_a_reset_mask_begins_only_those_games():
    envs = make_vec(autoreset_mode="Disabled", max_episode_steps=2)
    *_, (before, _, _, ended, _) = run(envs, 2)
    after, _ = envs.reset(options={"reset_mask": np.array([True, False, True])})
    assert ended.all() and (before == after).all(1).tolist() == [False, True, False]
    with pytest.raises(gymnasium.error.ResetNeeded, match="game 1 has ended"):
        envs.step([0, 0, 0])
    envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert not envs.step([0, 0, 0])[3].any()


@pytest.mark.parametrize("autoreset_mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("usual", [None, "GBYR/RGGB/BYRO"])
def test_the_position_of_a_reset_is_for_those_episodes_alone(usual, autoreset_mode):
    envs = make_vec(position=usual, max_episode_steps=1, autoreset_mode=autoreset_mode)

    def widths():
        return [envs.unwrapped.game(index).position.index("/") for index in range(3)]

    envs.reset(seed=1)
    envs.reset(options={"position": "GBY/RGG/BYR", "reset_mask": np.array([True, False, False])})
    width = 4 if usual else 8
    assert widths() == [3, width, width]
    envs.step([0, 0, 0])
    envs.step([0, 0, 0])
    assert widths() == [width] * 3


def test_a_copy_has_the_same_future_and_goes_its_own_way():
    env = make()
    action = env.reset(seed=1)[1]["action_mask"].argmax()
    twin = copy.deepcopy(env)
    stepped = env.step(action)
    assert twin.unwrapped.game().turn == 0 and data_equivalence(twin.step(action), stepped)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"mode": "hard"}, ValueError, "`gems` has no mode `hard`; the modes are classic, special"),
        ({"mode": 3}, TypeError, "`mode`"),
        ({"position": "GBY/RG"}, ValueError, "a board has 3 to 8 rows"),
        ({"pace": 500}, ValueError, "not timed"),
        ({"patience": 0}, ValueError, "`patience` is from 1"),
        ({"threads": 1.5}, TypeError, "`threads` is a whole number"),
        ({"num_envs": 0}, ValueError, "`num_envs` is from 1"),
        ({"num_envs": 10**12}, ValueError, "`num_envs` is from 1"),
        ({"colour": 1}, TypeError, "colour"),
    ],
)
def test_a_wrong_option_is_named(options, error, words):
    with pytest.raises(error, match=words):
        make_vec(**options)


@pytest.mark.parametrize(
    ("actions", "error"),
    [
        ([1, 1], ValueError),
        ([[1, 1, 1]], ValueError),
        (None, ValueError),
        ([1, 1, 125], ValueError),
        ([1, 1, -1], ValueError),
        ([1, 1, 65537], ValueError),
        ([1.0, 1, 1], TypeError),
        (["a1-a2"] * 3, TypeError),
    ],
)
def test_wrong_actions_change_no_game(actions, error):
    envs = make_vec()
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([1, 1, 1])
    envs.reset(seed=0)
    with pytest.raises(error):
        envs.step(actions)
    assert envs.game(0).inputs == []
    envs.step(np.arange(6, dtype=">u2")[::2])
    assert envs.game(-1).inputs == ["c1-d1"]


def test_a_single_environment_refuses_wrong_actions_and_options():
    env = make().unwrapped
    env.reset(seed=0)
    for action, error in [
        (125, ValueError),
        (-1, ValueError),
        (1 << 64, ValueError),
        (1.0, TypeError),
        ("a1-b1", TypeError),
    ]:
        with pytest.raises(error):
            env.step(action)
    with pytest.raises(ValueError, match="no option 'board'"):
        env.reset(options={"board": "x"})
