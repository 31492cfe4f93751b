"""The wheel and the example, each in a process of its own."""

import os
import re
import subprocess
import sys
import sysconfig
import zipfile

import matplotlib.image

PLAY = """
import cartwright, cartwright_gym, gymnasium
env = gymnasium.make("Cartwright-v0", scenes=7)
env.reset(seed=1)
env.step(1)
cartwright.generate(4, scenes=7).rom.save("game.gb")
loaded = {line.split()[-1] for line in open("/proc/self/maps")}
print(*(path for path in loaded if "libcartwright" in path or "libjansson" in path))
"""


def test_the_wheel_carries_all_that_it_needs(root, program, tmp_path):
    clean = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "CARTWRIGHT_LIBRARY")
    }

    def run(*command):
        return subprocess.check_output(command, env=clean, cwd=tmp_path, text=True).strip()

    wheel = run(root / "scripts/build-wheel", program.parent)
    assert "-py3-none-manylinux" in wheel
    names = [name.split("/", 1)[1] for name in zipfile.ZipFile(wheel).namelist()]
    assert {"py.typed", "licenses/LICENSE-FONTS", "licenses/libjansson4"} <= set(names)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python = tmp_path / "venv/bin/python"
    # Gymnasium and NumPy come from the environment of the tests, so nothing is downloaded.
    clean["PYTHONPATH"] = sysconfig.get_path("purelib")
    run(sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-index", "--no-deps", wheel)
    libraries = run(python, "-c", PLAY).split()
    assert len(libraries) == 2 and all(path.startswith(str(tmp_path / "venv")) for path in libraries)
    run(program, "generate", "--seed", "4", "--scenes", "7", "--no-proof", "--no-pictures", "-o", "theirs")
    assert (tmp_path / "game.gb").read_bytes() == (tmp_path / "theirs/game.gb").read_bytes()


def test_the_example_draws_its_figure(root, tmp_path):
    command = [
        sys.executable,
        "-W",
        "error::UserWarning",
        root / "examples/graph_to_figure.py",
        tmp_path / "f.png",
    ]
    rooms, route, agent = map(int, re.findall(r"\d+", subprocess.check_output(command, text=True)))
    assert rooms == 12 and route >= 10 and agent >= 2
    figure = matplotlib.image.imread(tmp_path / "f.png")
    assert all(
        panel[..., :3].std() > 0.03 for panel in (figure[:, :400], figure[:, 600:900], figure[:, 1100:])
    )
