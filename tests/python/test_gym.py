import json
import os
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import cartwright_gym
from cartwright_gym import ACTIONS, CartwrightError

PROGRAM = Path(os.environ["CARTWRIGHT_LIBRARY"]).with_name("cartwright")


@pytest.fixture
def env():
    with gymnasium.make("Cartwright-v0", size="small", render_mode="rgb_array") as made:
        yield made


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it(env):
    check_env(env.unwrapped)


def test_a_seed_is_the_game_that_generate_makes(env, tmp_path):
    command = [PROGRAM, "generate", "--seed", "5", "--size", "small", "--no-proof", "-o", tmp_path]
    subprocess.run(command, check=True)
    screen, info = env.reset(seed=5)
    assert info["title"] == json.loads((tmp_path / "game.json").read_text())["title"]
    scenes = json.loads((tmp_path / "game.gbsproj").read_text())["scenes"]
    assert {scene["id"]: scene["name"] for scene in scenes}[info["scene"]] == info["scene_name"]
    assert info["scene_name"] not in ("Logo", "Title")
    assert not info["talking"] and info["progress"] == 0
    assert not np.array_equal(screen, env.reset(seed=6)[0])


def test_a_step_walks_one_tile(env):
    moves = set()
    for name, change in {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}.items():
        x, y = env.reset(seed=2)[1]["position"]
        info = env.step(ACTIONS.index(name))[4]
        assert info["direction"] == name
        assert info["position"] in ((x, y), (x + change[0], y + change[1]))
        moves.add(info["position"])
    assert len(moves) >= 3


def test_rewards_add_up_to_the_progress(env):
    env.reset(seed=1)
    random = np.random.default_rng(1)
    total = 0
    for _ in range(600):
        action = random.integers(1, ACTIONS.index("b"))
        for _ in range(6):
            _, reward, _, _, info = env.step(action)
            total += reward
    assert 0 < info["progress"] < 1
    assert total == pytest.approx(info["progress"])


def test_mistakes_are_named():
    with pytest.raises(CartwrightError, match="size"):
        cartwright_gym.CartwrightEnv(size="huge")
    unready = cartwright_gym.CartwrightEnv(size="small")
    with pytest.raises(gymnasium.error.ResetNeeded):
        unready.step(0)
    unready.reset()
    with pytest.raises(ValueError, match="not an action"):
        unready.step(-1)
    unready.close()
    unready.close()
