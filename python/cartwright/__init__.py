"""Generate, build, check and play Game Boy games. See docs/python.md.

Importing this registers `Cartwright-v0` with Gymnasium.
"""

import gymnasium

from ._native import CartwrightError, CartwrightWarning
from .blueprint import Blueprint
from .builder import Builder
from .emulator import Emulator
from .env import ACTIONS, MOST_STEPS, CartwrightEnv
from .files import Files, Media
from .games import Game, Generator, generate, plan, reroll
from .players import PlayersReport, compare_players, simulate_players
from .playtests import Playtest, PlaytestReport, PlaytestStatus, playtest
from .project import CheckReport, Finding, Project, Rom
from .searches import Elite, SearchProgress, SearchResults, search
from .vector import CartwrightVectorEnv

__all__ = [
    "ACTIONS",
    "Blueprint",
    "Builder",
    "CartwrightEnv",
    "CartwrightError",
    "CartwrightVectorEnv",
    "CartwrightWarning",
    "CheckReport",
    "Elite",
    "Emulator",
    "Files",
    "Finding",
    "Game",
    "Generator",
    "Media",
    "PlayersReport",
    "Playtest",
    "PlaytestReport",
    "PlaytestStatus",
    "Project",
    "Rom",
    "SearchProgress",
    "SearchResults",
    "compare_players",
    "generate",
    "plan",
    "playtest",
    "reroll",
    "search",
    "simulate_players",
]

# The environment checks its own order and actions, and each wrapper would slow every step.
gymnasium.register(
    "Cartwright-v0",
    entry_point="cartwright:CartwrightEnv",
    max_episode_steps=MOST_STEPS,
    order_enforce=False,
    disable_env_checker=True,
)
