"""From a NetworkX graph to a figure: a maze becomes a game, and random agents race the proof's route in it.

Usage: python graph_to_figure.py FIGURE.png
It needs NetworkX and Matplotlib.
"""

import re
import sys
from typing import Any

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
from numpy.typing import NDArray

import cartwright

AGENTS, MINUTES, FRAMES_A_MINUTE, FRAMES_A_STEP = 16, 20, 3600, 8

Times = dict[str, float]
"""The minute at which each room was first entered, by its name."""


def locked_maze() -> tuple[Any, Any, Any]:
    """A maze with its start and its goal. The last door is locked, and the key lies far from it."""
    grid, random = nx.grid_2d_graph(4, 3), np.random.default_rng(5)
    weighted = nx.Graph((*edge, {"weight": random.random()}) for edge in grid.edges)
    graph = nx.Graph(list(nx.minimum_spanning_edges(weighted, data=False)))
    start = (0, 0)
    way = max(nx.shortest_path(graph, start).values(), key=len)
    goal = way[-1]
    graph.edges[way[-2], goal]["needs"] = "lamp"
    from_goal = nx.shortest_path_length(graph, goal)
    graph.nodes[max(sorted(set(graph) - {start}), key=from_goal.get)]["keys"] = "lamp"
    for room in graph:
        graph.nodes[room].update(at=room, name=f"Room {'ABCD'[room[0]]}{room[1] + 1}")
    return graph, start, goal


def room_of(scene_name: str) -> str:
    """A room may have several scenes, such as one before and one after the story changes it."""
    found = re.search(r"Room \w+", scene_name)
    return found[0] if found else scene_name


def follow_solution(game: cartwright.Game) -> Times:
    emulator = cartwright.Emulator(game)
    times: Times = {}
    for line in (game.solution() or "").splitlines():
        emulator.play(line)
        if emulator.scene:
            times.setdefault(room_of(emulator.scenes[emulator.scene]), emulator.frames / FRAMES_A_MINUTE)
    return times


def wander(game: cartwright.Game) -> list[Times]:
    """Each agent picks a direction or A, and keeps to it for a while."""
    envs = cartwright.CartwrightVectorEnv(AGENTS, game=game, observation="tiles")
    envs.reset()
    random = np.random.default_rng(1)
    actions = np.zeros(AGENTS, int)
    found: list[Times] = [{} for _ in range(AGENTS)]
    for step in range(MINUTES * FRAMES_A_MINUTE // FRAMES_A_STEP):
        actions = np.where(random.random(AGENTS) < 0.2, random.integers(1, 6, AGENTS), actions)
        info = envs.step(actions)[4]
        for times, scene in zip(found, info["scene_name"], strict=True):
            times.setdefault(room_of(scene), step * FRAMES_A_STEP / FRAMES_A_MINUTE)
    return found


def rooms_found(times: Times, rooms: list[str], minutes: NDArray[Any]) -> NDArray[Any]:
    return np.searchsorted(sorted(times[room] for room in rooms if room in times), minutes, side="right")


def draw_graph(axes: Any, graph: Any, marks: dict[Any, str], agents: list[Times]) -> None:
    places = {room: (room[0], -room[1]) for room in graph}
    shares = [100 * np.mean([name in times for times in agents]) for _, name in graph.nodes(data="name")]
    nx.draw_networkx_edges(graph, places, ax=axes, width=2, edge_color="grey")
    locks = {edge: f"needs\n{key}" for edge, key in nx.get_edge_attributes(graph, "needs").items()}
    nx.draw_networkx_edge_labels(graph, places, locks, ax=axes, font_size=8, rotate=False)
    nodes = nx.draw_networkx_nodes(
        graph,
        places,
        ax=axes,
        node_color=shares,
        node_size=1100,
        cmap="Wistia",
        vmin=0,
        vmax=100,
        margins=0.12,
    )
    nx.draw_networkx_labels(
        graph, places, marks | nx.get_node_attributes(graph, "keys"), ax=axes, font_size=9
    )
    axes.figure.colorbar(nodes, location="left", shrink=0.8, label="Random agents that got there (%)")
    axes.set(title="The graph", frame_on=False)


def draw_race(axes: Any, rooms: list[str], route: Times, agents: list[Times]) -> None:
    minutes = np.linspace(0, MINUTES, 600)
    low, middle, high = np.percentile(
        [rooms_found(times, rooms, minutes) for times in agents], [0, 50, 100], 0
    )
    axes.plot(minutes, rooms_found(route, rooms, minutes), label="The proof's winning route")
    axes.plot(minutes, middle, color="C1", label=f"{AGENTS} random agents: median and range")
    axes.fill_between(minutes, low, high, color="C1", alpha=0.2, linewidth=0)
    axes.set(
        title="Rooms found",
        xlabel="Minutes of play",
        xticks=range(0, MINUTES + 1, 5),
        xlim=(0, MINUTES),
        ylim=(0, len(rooms) + 3),
        yticks=range(0, len(rooms) + 1, 2),
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left")


def main(path: str) -> None:
    graph, start, goal = locked_maze()
    # Most other plots add a tunnel, which the graph does not have.
    blueprint = cartwright.Blueprint.from_graph(graph, start=start, goal=goal, seed=3)
    game = cartwright.generate(blueprint, plot="classic")
    verdict, route, agents = game.prove(), follow_solution(game), wander(game)
    rooms = [name for _, name in graph.nodes(data="name")]
    counts = [len(times.keys() & rooms) for times in (route, *agents)]
    print(f"Of {len(rooms)} rooms, the route enters {counts[0]}, and the best agent {max(counts[1:])}.")

    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(14, 4.2), layout="constrained")
    draw_graph(left, graph, {start: "start", goal: "goal"}, agents)
    middle.imshow(plt.imread(game.map().open()))
    middle.set(title=f"The game: {game.title} ({verdict})", xticks=[], yticks=[])
    draw_race(right, rooms, route, agents)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
