import os
from pathlib import Path

import pytest

import cartwright


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program():
    return Path(os.environ["CARTWRIGHT_LIBRARY"]).resolve().with_name("cartwright")


@pytest.fixture(scope="session")
def game(root):
    return cartwright.generate(root / "examples/blueprints/three-rooms.json")


@pytest.fixture(scope="session")
def corridor(root):
    """Two steps to the right count a coin, and five reach the ending."""
    builder = cartwright.Builder("Corridor")
    builder.add_background("floor", [[(x // 8 + y // 8) % 2 for x in range(160)] for y in range(144)])
    builder.add_sprite("scout", root / "examples/orchard/assets/sprites/scout.png")
    builder.set_player("scout")
    builder.add_variable("coins")
    hall = builder.add_scene("Hall", "floor")
    hall.set_start(2, 9, "right")
    hall.add_trigger("Coin", 4, 9, 1).add("SET_VALUE", variable="coins", value=1)
    hall.add_trigger("Door", 8, 9).add("SWITCH_SCENE", sceneId="Home", x=4, y=4)
    builder.add_scene("Home", "floor").set_ending()
    return builder.finish()
