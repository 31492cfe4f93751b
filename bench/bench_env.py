"""Usage: make bench ONLY=env

Environment steps a second, beside those of the first release, which is built from this repository's history.
Each contender is a process that plays seeds 1 to 3 with the same random actions, through `gymnasium.make`
where it is a single environment. They take turns, and the median round counts. Resets are not timed.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

RELEASE = "fd90f9f"
SEEDS = (1, 2, 3)
STEPS, ROUNDS, VECTOR_SIZE = 3200, 15, 64
# With every button, an agent spends most of its time in the Start menu.
ACTIONS = {"any button": range(9), "pad and A": range(1, 6)}
ROOT = Path(__file__).resolve().parent.parent

# The observation, and for a vector environment its threads.
CONTENDERS = {
    "The release, screens": "release",
    "Screens": "screen",
    "Tiles": "tiles",
    "Vector, one thread, screens": "screen 1",
    "Vector, one thread, tiles": "tiles 1",
    "Vector, every core, screens (wall clock)": "screen all",
    "Vector, every core, tiles (wall clock)": "tiles all",
}


def make(observation: str, threads: str | None, seed: int) -> Any:
    import cartwright_gym  # noqa: F401

    if observation == "release":
        return gymnasium.make("Cartwright-v0")
    if not threads:
        return gymnasium.make("Cartwright-v0", observation=observation)
    import cartwright

    count = None if threads == "all" else int(threads)
    return cartwright.CartwrightVectorEnv(VECTOR_SIZE, threads=count, game=seed, observation=observation)


def contend(observation: str, threads: str | None = None) -> None:
    """Plays a round for each line of input, and prints the steps a second for each set of actions."""
    groups = [[make(observation, threads, seed) for seed in SEEDS] for _ in ACTIONS]
    for envs in groups:
        for env, seed in zip(envs, SEEDS, strict=True):
            env.reset(seed=seed)
    clock = time.perf_counter if threads == "all" else time.process_time
    random = np.random.default_rng(1)
    for _ in sys.stdin:
        rates = []
        for envs, choices in zip(groups, ACTIONS.values(), strict=True):
            drawn = random.choice(choices, STEPS)
            actions = list(drawn.reshape(-1, VECTOR_SIZE) if threads else drawn)
            began = clock()
            for env in envs:
                for action in actions:
                    env.step(action)
            rates.append(len(envs) * STEPS / (clock() - began))
        print(*rates, flush=True)


def build_release() -> Path:
    """Gives the folder of its sources, with its library in build/."""
    folder = Path(os.environ["CARTWRIGHT_LIBRARY"]).resolve().with_name(f"release-{RELEASE}")
    if not (folder / "build/libcartwright.so").exists():
        print(f"Building {RELEASE} in {folder}", file=sys.stderr)
        folder.mkdir(exist_ok=True)
        sources = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
        subprocess.run(["tar", "-x"], input=sources, cwd=folder, check=True)
        for command in ("-B build -G Ninja -DBUILD_TESTING=OFF", "--build build --target cartwright_shared"):
            subprocess.run(["cmake", *command.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder


def race() -> None:
    release = build_release()
    old = {
        "PYTHONPATH": str(release / "python"),
        "CARTWRIGHT_LIBRARY": str(release / "build/libcartwright.so"),
    }
    rates: dict[str, list[list[float]]] = {name: [] for name in CONTENDERS}
    players = {
        name: subprocess.Popen(
            [sys.executable, __file__, *words.split()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **(old if words == "release" else {}), "OPENBLAS_NUM_THREADS": "1"},
        )
        for name, words in CONTENDERS.items()
    }
    for _ in range(1 + ROUNDS):
        for name, player in players.items():
            assert player.stdin and player.stdout
            player.stdin.write(b"\n")
            player.stdin.flush()
            rates[name].append([float(rate) for rate in player.stdout.readline().split()])
    for player in players.values():
        player.communicate()
    # The first round ran while the others were still generating their games.
    medians = np.median(np.array(list(rates.values()))[:, 1:], axis=1)
    print(*(f"{name:>15}" for name in ACTIONS))
    for name, row in zip(rates, medians, strict=True):
        print(
            *(f"{rate:9.0f} {rate / base:4.1f}x" for rate, base in zip(row, medians[0], strict=True)),
            "",
            name,
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        contend(*sys.argv[1:])
    else:
        race()
