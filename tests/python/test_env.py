import copy
import gc
import json
import pickle
import shutil

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import cartwright
from cartwright import ACTIONS, CartwrightEnv, CartwrightError, CartwrightVectorEnv

RIGHT = ACTIONS.index("right")


def walk(env, steps=60, seed=1):
    return [env.step(action) for action in np.random.default_rng(seed).integers(9, size=steps)]


def coins(env, info):
    return env.variables["coins"]


def has_a_coin(env, info):
    return env.variables["coins"] > 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["screen", "shades", "tiles", "ram"])
@pytest.mark.parametrize("monochrome", [False, True])
def test_gymnasium_accepts_each_observation(game, observation, monochrome):
    env = gymnasium.make("Cartwright-v0", game=game, observation=observation, monochrome=monochrome).unwrapped
    check_env(env)
    first = env.reset()[0]
    last = walk(env)[-1][0]
    assert not np.array_equal(first, last)
    assert np.array_equal(last, env.observe())


def test_it_loads_a_game_in_any_form(game, root, tmp_path):
    game.save(tmp_path / "my game", prove=False)
    folder = tmp_path / "my game"
    forms = [game, game.project, game.rom, bytes(game.rom), game.blueprint, folder, folder / "game.gbsproj"]
    forms += [str(folder / "game.gb"), folder / "blueprint.json"]
    starts = [CartwrightEnv(game=form).reset() for form in forms]
    for screen, info in starts:
        assert np.array_equal(screen, starts[0][0])
        assert (info["title"], info["position"]) == (game.title, starts[0][1]["position"])
    with pytest.raises(CartwrightError, match="Export ROM"):
        CartwrightEnv(game=root / "tests/fixtures/projects/4.1")


def test_a_rom_from_elsewhere_has_ram_but_no_scenes(root):
    env = CartwrightEnv(game=root / "tests/frozen/snapshot-1.gb", start="30 -\n2 a")
    info = env.reset()[1]
    assert env.emulator.frames == 32
    assert (info["scene"], info["game_seed"], env.variables) == (None, None, {})
    env.emulator.write(0xC123, 77)
    assert env.ram[0x123] == 77 and not env.ram.flags.writeable


def test_a_held_game_stays_across_resets():
    held, fresh = CartwrightEnv(game=5, size="small"), CartwrightEnv(size="small")
    start = fresh.reset(seed=5)
    for seed in (None, 1, 2):
        assert data_equivalence(held.reset(seed=seed), start, exact=True)
        walk(held)
    assert fresh.reset()[1]["game_seed"] != 5


def test_the_ending_pays_and_terminates(corridor):
    env = CartwrightEnv(game=corridor)
    env.reset()
    total, terminated = 0, False
    while not terminated and env.steps < 30:
        _, reward, terminated, _, info = env.step(RIGHT)
        total += reward
    assert (terminated, total, info["scene_name"], env.variables) == (True, 1, "Home", {"coins": 1})
    assert env.reset()[1]["progress"] == 0 and env.variables == {"coins": 0} and env.steps == 0


def test_functions_give_the_reward_and_the_end(corridor):
    env = CartwrightEnv(game=corridor, reward=coins, until=has_a_coin)
    env.reset()
    results = [env.step(RIGHT)[1:3] for _ in range(3)]
    assert results[0] == (0.0, False) and results[-1] == (1.0, True)


def test_a_reward_that_is_no_number_is_named(corridor):
    env = CartwrightEnv(game=corridor, reward=lambda env, info: None)
    env.reset()
    with pytest.raises(TypeError, match="reward function gave None"):
        env.step(0)


def test_a_snapshot_brings_back_the_episode(corridor, game):
    env, other = CartwrightEnv(game=corridor), CartwrightEnv(game=corridor)
    env.reset(), other.reset()
    observation, *_, info = env.step(RIGHT)
    snapshot = env.snapshot()
    ahead = [env.step(RIGHT) for _ in range(20)]
    assert sum(step[1] for step in ahead) == 1
    for each in (env, other):
        assert data_equivalence(each.restore(snapshot), (observation, info), exact=True) and each.steps == 1
        assert data_equivalence([each.step(RIGHT) for _ in range(20)], ahead, exact=True)
    with pytest.raises(CartwrightError, match="another game"):
        cartwright.Emulator(game).restore(snapshot)
    with pytest.raises(CartwrightError, match="not a snapshot"):
        env.restore(b"")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(duplicate):
    env = duplicate(gymnasium.make("Cartwright-v0", size="small", observation="tiles"))
    env.reset(seed=3)
    walk(env)
    twin = duplicate(env)
    assert twin.unwrapped.variables == env.unwrapped.variables
    assert data_equivalence(walk(twin, seed=2), walk(env, seed=2), exact=True)
    assert data_equivalence(twin.reset(), env.reset(), exact=True)


def test_a_game_in_memory_reaches_other_processes(corridor, game):
    for form in (corridor, corridor.build(), game):
        env = gymnasium.make("Cartwright-v0", game=form)
        twin = pickle.loads(pickle.dumps(env))
        assert data_equivalence(gymnasium.make(twin.spec).reset(), env.reset(), exact=True)
    envs = gymnasium.make_vec("Cartwright-v0", 2, "async", game=corridor)
    assert list(envs.reset()[1]["scene_name"]) == ["Hall", "Hall"]
    envs.close()


def test_a_pickle_does_not_need_the_files(corridor, tmp_path):
    corridor.save(tmp_path / "game")
    stored = pickle.dumps(CartwrightEnv(game=tmp_path / "game", reward=coins))
    shutil.rmtree(tmp_path / "game")
    env = pickle.loads(stored)
    env.reset()
    assert [env.step(RIGHT)[1] for _ in range(4)][-1] == 1


def test_ram_outlives_its_environment(corridor):
    env = CartwrightEnv(game=corridor)
    env.reset()
    ram, before = env.ram, env.ram.copy()
    env.close()
    del env
    gc.collect()
    cartwright.Emulator(corridor).step(100)
    assert np.array_equal(ram, before)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"render_mode": "ansi"}, ValueError, "render_mode is one of None, 'rgb_array'"),
        ({"observation": "pixels"}, ValueError, "'tiles'"),
        ({"frames_per_step": 1}, ValueError, "at least 2"),
        ({"frames_per_step": 2**32 + 8}, ValueError, "at most"),
        ({"reward": 1}, TypeError, "function"),
        ({"seed": 3}, TypeError, "reset"),
        ({"game": b"no ROM"}, CartwrightError, "ROM"),
        ({"game": "nowhere.gb"}, CartwrightError, "nowhere.gb"),
        ({"game": "game.gb", "size": "small"}, TypeError, "no effect: size"),
        ({"game": 1.5}, TypeError, "a game is"),
        ({"game": 2**64}, ValueError, "seed"),
        ({"start": "jump"}, CartwrightError, "inputs:1"),
        ({"observaton": "tiles"}, CartwrightError, "observaton"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_wrong_arguments_are_named(arguments, error, words):
    with pytest.raises(error, match=words):
        CartwrightEnv(**arguments)
    with pytest.raises(error, match=words):
        CartwrightVectorEnv(2, **arguments)


@pytest.mark.parametrize("seed", [-1, 2**64, 2**64 + 1])
def test_a_seed_out_of_range_is_refused(seed):
    for env in (CartwrightEnv(), CartwrightVectorEnv(2)):
        with pytest.raises(ValueError, match="seed"):
            env.reset(seed=seed)


def test_the_largest_seeds_work_in_any_vector_environment():
    native = CartwrightVectorEnv(2, scenes=7)
    for envs in (native, gymnasium.make_vec("Cartwright-v0", 2, scenes=7)):
        assert list(envs.reset(seed=2**63 - 1)[1]["game_seed"]) == [2**63 - 1, 2**63]
    with pytest.raises(ValueError, match="seed"):
        native.reset(seed=2**64 - 1)
    assert json.dumps(CartwrightEnv(game=2**64 - 1, scenes=7).reset()[1]["game_seed"]) == str(2**64 - 1)


def assert_same_results(ours, theirs):
    assert data_equivalence(ours[:-1], theirs[:-1], exact=True)
    assert ours[-1].keys() == theirs[-1].keys()
    for key, values in ours[-1].items():
        assert np.array_equal(values, list(theirs[-1][key])), key


@pytest.mark.parametrize("kind", ["held", "functions", "fresh"])
def test_the_vector_environment_agrees_with_gymnasiums(corridor, kind):
    arguments = {
        "held": {"game": bytes(corridor.build()), "max_episode_steps": 25},
        "functions": {"game": corridor, "observation": "ram", "reward": coins, "until": has_a_coin},
        "fresh": {"scenes": 7, "observation": "tiles", "max_episode_steps": 50},
    }[kind]
    ours = CartwrightVectorEnv(3, threads=3, **arguments)
    theirs = gymnasium.make_vec("Cartwright-v0", 3, **arguments)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert_same_results(ours.reset(seed=4), theirs.reset(seed=4))
    ends = np.zeros(2)
    for step, actions in enumerate(np.random.default_rng(1).choice([RIGHT] * 30 + [*range(9)], (80, 3))):
        if step == 40:
            ours = pickle.loads(pickle.dumps(ours))
        results = ours.step(actions)
        assert_same_results(results, theirs.step(actions))
        ends += results[2].sum(), results[3].sum()
    assert ends[int(kind == "fresh")] > 0


def test_a_vector_environment_names_mistakes(corridor):
    envs = CartwrightVectorEnv(2, game=corridor, render_mode="rgb_array")
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ValueError, match="3 seeds"):
        envs.reset(seed=[1, 2, 3])
    assert np.array_equal(envs.reset()[0], envs.render())
    for actions in ([0], [0, 9], [0, -1], [0, 256], [0.5, 1], [[0, 0]]):
        with pytest.raises(ValueError, match="not 2 actions"):
            envs.step(actions)
    envs.close()
    with pytest.raises(gymnasium.error.ClosedEnvironmentError):
        envs.reset()
