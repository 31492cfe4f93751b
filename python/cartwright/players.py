"""Difficulty, length and pacing, from simulated players and from people's recordings. See docs/players.md.

The simulated players are models, and no person has validated them.
"""

import functools
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._native import Handle, StrPath, call, checked, encode, encode_all, texts, warn
from .emulator import Inputs, Playable, parse_inputs
from .files import Files, Media
from .playtests import as_path


class PlayersReport(Files):
    """The files that `cartwright players` writes. A notebook shows its page."""

    @functools.cached_property
    def data(self) -> dict[str, Any]:
        """players.json."""
        return dict(json.loads(self["players.json"]))

    def page(self) -> Media:
        return Media(self["report.html"], "text/html")

    def _repr_html_(self) -> str | None:
        return self.page()._repr_html_()


def simulate_players(
    game: Playable, *, goal: str | None = None, recordings: Mapping[str, Inputs] | None = None
) -> PlayersReport:
    """Has the models play, and measures people's `recordings`, which are given by name, in the same way."""
    with as_path(game) as path:
        study = Handle(checked("cw_players_open", encode(path), encode(goal)), "cw_players_free")
    for name, inputs in (recordings or {}).items():
        checked("cw_players_add_recording", study, encode(name), parse_inputs(inputs))
    warn(texts("cw_players_warning", study))
    return PlayersReport(call("cw_players_report", study))


def compare_players(folders: Iterable[StrPath]) -> Files:
    """Sets the models beside the people, for saved reports: comparison.csv, .html and .txt."""
    paths = encode_all([os.fspath(folder) for folder in folders])
    return Files(checked("cw_players_compare", paths, len(paths) - 1))
