import os
import re
import signal
import subprocess

import pytest

import cartwright
from cartwright import CartwrightError

QUICK = {"scenes": 7, "regions": 1, "gates": 1, "puzzles": "none", "population": 2, "games": 3}


def test_it_finds_what_the_command_finds(program, tmp_path):
    seen = []
    results = cartwright.search(
        tmp_path / "ours",
        map=["loops"],
        maximize="text_boxes",
        where="gates >= 1",
        progress=seen.append,
        **QUICK,
    )
    options = [f"--{name}={value}" for name, value in QUICK.items()]
    options += ["--map=loops", "--maximize=text_boxes", "--where=gates >= 1"]
    subprocess.run([program, "search", *options, "-o", tmp_path / "theirs"], check=True)
    assert results.data == cartwright.SearchResults(tmp_path / "theirs").data
    assert seen[-1].finished and (seen[-1].done, seen[-1].best_score) == (3, results.best.score)
    assert results.best.game().metrics(prove=False)["text_boxes"] == results.best.score
    page = results.page().data.decode()
    assert results.best.map().url() in page and not re.search(r'src="(?!data:)', page)


def test_a_function_scores_games_and_its_exception_comes_through(tmp_path):
    kept = []

    def title_length(game):
        kept.append(game.project)
        return len(game.title)

    with pytest.raises(ZeroDivisionError):
        cartwright.search(tmp_path, fitness=lambda game: 1 / 0, **QUICK)
    results = cartwright.search(tmp_path, fitness=title_length, **QUICK)
    scores = [elite.score for elite in results.elites]
    assert scores and scores == sorted(
        (len(elite.metrics["title"]) for elite in results.elites), reverse=True
    )
    with pytest.raises(CartwrightError, match="only until it returns"):
        kept[0].files()
    with pytest.raises(CartwrightError, match="lops"):
        cartwright.search(tmp_path / "other", maximize="lops", **QUICK)


def test_ctrl_c_stops_it(tmp_path):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.

    def interrupt(progress):
        if progress.done == 0:
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        cartwright.search(tmp_path, map="loops", progress=interrupt, jobs=1, **{**QUICK, "games": 40})
    assert cartwright.SearchResults(tmp_path).data["games"] < 40
