"""Blueprints, generating, projects, playtests and the emulator."""

import copy
import gc
import json
import os
import pickle
import shutil
import subprocess
import sys

import matplotlib.image
import networkx as nx
import numpy as np
import pytest

import cartwright
from cartwright import Blueprint, CartwrightError, CartwrightWarning


def test_a_game_is_saved_as_the_command_writes_it(program, tmp_path):
    options = ["--seed", "4", "--scenes", "7", "--hero-name", "Zoë"]
    # A conda Python brings its own FreeType, which may letter the title differently.
    libraries = {**os.environ, "LD_LIBRARY_PATH": f"{sys.base_prefix}/lib"}
    subprocess.run([program, "generate", *options, "-o", tmp_path / "theirs"], check=True, env=libraries)
    cartwright.generate(np.uint8(4), scenes=7, hero_name="Zoë").save(tmp_path / "ours")
    subprocess.run(["diff", "-qr", tmp_path / "ours", tmp_path / "theirs"], check=True)


def test_a_blueprint_is_a_dictionary_to_edit(game, tmp_path):
    blueprint = game.blueprint
    assert bytes(pickle.loads(pickle.dumps(game)).rom) == bytes(game.rom)
    blueprint["title"] = "Another Name"
    blueprint.save(tmp_path / "plan.json")
    assert Blueprint.open(tmp_path / "plan.json") == blueprint == cartwright.plan(blueprint)
    assert cartwright.generate(blueprint).title == "Another Name"
    rerolled = cartwright.reroll(blueprint, "music")
    assert rerolled["rooms"] == blueprint["rooms"] and rerolled != blueprint
    assert "shed" in blueprint.dot() and "rooms" in Blueprint.schema()["properties"]
    assert cartwright.plan({"seed": 2**64 - 1}, scenes=7)["seed"] == str(2**64 - 1)
    with pytest.raises(FileExistsError):
        blueprint.save(tmp_path / "plan.json")


def test_a_blueprints_paths_start_at_its_folder(root, tmp_path):
    shutil.copy(root / "examples/orchard/assets/sprites/cat.png", tmp_path)
    (tmp_path / "plan.json").write_text('{"cast": {"hero": {"picture": "cat.png"}}, "rooms": ["a", "b"]}')
    opened = copy.deepcopy(Blueprint.open(tmp_path / "plan.json")).copy()
    assert cartwright.plan(opened) == cartwright.plan(tmp_path / "plan.json")


def test_faults_are_raised_and_changes_are_warned_of(game):
    with pytest.raises(CartwrightError, match="behind its own gate"):
        cartwright.plan({"links": [{"from": "a", "to": "b", "needs": "k"}], "keys": [{"id": "k", "in": "b"}]})
    with pytest.warns(CartwrightWarning, match="no effect"):
        cartwright.generate(game.blueprint, size="large")


def test_a_graph_becomes_rooms_links_and_keys():
    graph = nx.DiGraph([(0, 1), (1, 0), (1, 2), (2, 0), (0, 3, {"needs": "lamp"}), (3, 0, {"needs": "lamp"})])
    graph.nodes[2]["keys"] = ["lamp"]
    whole = cartwright.plan(Blueprint.from_graph(graph, start=0, goal=3))
    links = {
        (link["from"], link["to"], link.get("one_way", False), link.get("needs")) for link in whole["links"]
    }
    assert links >= {
        ("0", "1", False, None),
        ("1", "2", True, None),
        ("2", "0", True, None),
        ("0", "3", False, "lamp"),
    }
    assert [key["in"] for key in whole["keys"] if key["id"] == "lamp"] == ["2"]
    assert graph.nodes[2] == {"keys": ["lamp"]}


def test_the_solution_wins_on_the_emulator(game):
    emulator = cartwright.Emulator(game)
    assert emulator.scene is None and emulator.position is None
    assert game.prove() == "proved" and emulator.play(game.solution()) == "running"
    assert emulator.scene == game.metrics()["ending"]
    assert any(value for name, value in emulator.variables.items() if "lamp" in name.lower())


def test_the_emulator_steps_copies_and_saves(corridor, game):
    emulator = cartwright.Emulator(corridor)
    emulator.step(120)
    twin, snapshot = copy.copy(emulator), emulator.snapshot()
    emulator.step(16, "Right + b")
    assert (emulator.position, twin.position, emulator.frames) == ((4, 9), (2, 9), 136)
    emulator.restore(snapshot)
    assert np.array_equal(emulator.ram, twin.ram) and emulator.read(0xC100) == twin.ram[0x100]
    assert emulator.memory("rom").tobytes() == bytes(corridor.build())
    with pytest.raises(ValueError, match="jump"):
        emulator.step(1, "jump")
    with pytest.raises(ValueError, match="address"):
        emulator.read(0x1C100)
    saving = cartwright.Emulator(game)
    saving.battery = data = b"\7" * len(saving.battery)
    saving.reset()
    assert saving.battery == data
    with pytest.raises(CartwrightError, match="not 3"):
        saving.battery = b"abc"


def test_pictures_show_in_a_notebook(game, corridor):
    emulator = cartwright.Emulator(game)
    emulator.step(300)
    shown = matplotlib.image.imread(emulator.screenshot(1).open())
    assert np.array_equal(np.round(shown * 255), emulator.observe())
    env = cartwright.CartwrightEnv(game=corridor)
    env.reset()
    for thing in (game, game.cover(), emulator, env, corridor.check()):
        assert thing._repr_png_().startswith(b"\x89PNG")
    assert emulator.record("20 -")._repr_html_().startswith('<img src="data:image/gif;base64,R0lGOD')
    assert emulator.record("20 -", "wav")._repr_html_().startswith("<audio")
    assert game.rom.page()._repr_html_().count("<") == 2


def test_a_project_is_built_checked_and_exported(corridor, program, tmp_path):
    corridor.save(tmp_path / "game")
    project = cartwright.Project.open(tmp_path / "game")
    assert (project.name, list(project.scenes.values())) == ("Corridor", ["Hall", "Home"])
    project.build().save(tmp_path / "game.gb")
    assert (tmp_path / "game.gb").read_bytes() == bytes(corridor.build())
    report = project.check()
    assert "game.gbsproj" in project.export()
    del project
    gc.collect()
    printed = subprocess.run([program, "check", tmp_path / "game", "--json"], capture_output=True).stdout
    assert report.verdict == "proved" and report.data == json.loads(printed)
    assert "solution.inputs" in report.witnesses()
    with pytest.raises(CartwrightError, match="no-such-code"):
        corridor.check(ignore="no-such-code")


def test_the_builder_names_mistakes_and_the_check_finds_faults():
    def begin():
        builder = cartwright.Builder("Shut")
        builder.add_background("floor", np.zeros((144, 160), int))
        builder.add_sprite("box", np.full((16, 16), 3))
        builder.set_player("box")
        hall = builder.add_scene("Hall", "floor")
        hall.set_start(2, 9)
        return builder, hall

    builder, hall = begin()
    with pytest.raises(ValueError, match="0 to 4"):
        builder.add_sprite("bright", np.full((16, 16), 256))
    with pytest.raises(CartwrightError, match="SWICH_SCENE"):
        hall.script.add("SWICH_SCENE")
    builder, hall = begin()
    builder.add_variable("open")
    test = hall.add_actor("Guard", "box", 6, 9).script.add("IF_TRUE", variable="open")
    test.branch("true").add("SWITCH_SCENE", sceneId="Home")
    test.branch("false").add("TEXT", text=["No.", "Never."])
    builder.add_scene("Home", "floor").set_ending()
    report = builder.finish().check()
    assert report.verdict == "refuted" and "error" in [finding.severity for finding in report.findings]
    with pytest.raises(CartwrightError, match="finished"):
        hall.set_ending()


def test_a_notebook_shows_a_blueprint_folded_and_as_text():
    page = cartwright.Blueprint(title="<b>Tea</b>", rooms=["home", "<i>"])._repr_html_()
    assert "<summary><b>rooms</b> (2)</summary>" in page
    assert "&lt;b&gt;Tea" in page and "<i>" not in page


def test_a_playtest_wins_and_its_route_replays(corridor, tmp_path):
    test = cartwright.Playtest(corridor, jobs=1)
    status = test.run(10**9, stop_at_goal=True)
    assert status.goal_reached and status.scenes_reached == status.scene_count == 2
    report = test.report(archive=True)
    assert report.data["goal_reached"] and "iframe" in report._repr_html_()
    emulator = cartwright.Emulator(corridor)
    emulator.play(report.best)
    assert emulator.scenes[emulator.scene] == "Home"
    report.save(tmp_path / "report")
    assert (
        cartwright.Playtest(corridor, resume=tmp_path / "report/archive.cwa").status.frames >= status.frames
    )
    assert cartwright.playtest(bytes(corridor.build()), 5000, cells="machine").data["frames"] >= 5000


def test_a_playtest_report_has_the_simulated_players_unless_told_not_to(game):
    test = cartwright.Playtest(game, cells="none", jobs=1)
    report = test.report()
    assert json.loads(report["players.json"])["challenges"]
    assert b"no person has validated them" in report["report.html"]
    assert "players.json" not in test.report(players=False)


def test_simulated_players_are_set_beside_a_recording(game, tmp_path):
    report = cartwright.simulate_players(game, recordings={"route": game.solution()})
    groups = report.data["groups"]
    assert groups["people"]["won"] == 1 and groups["models"]["newcomer_seconds"] > 0
    assert "last-battle" in [challenge["id"] for challenge in report.data["challenges"]]
    report.save(tmp_path)
    assert b"newcomer_seconds" in cartwright.compare_players([tmp_path])["comparison.csv"]
