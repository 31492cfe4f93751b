"""Blueprints: every decision that makes a game. docs/blueprint.md has their keys."""

import html
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol

from ._native import Handle, StrPath, call, check_seed, checked, encode, take, texts, to_json, warn


class Graph(Protocol):
    """What `Blueprint.from_graph` needs of a graph. Those of NetworkX have it."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


class Blueprint(dict[str, Any]):
    """The blueprint's JSON, as a dictionary to edit. Whatever is left out is filled in from the seed."""

    folder: Path | None = None
    """Where its relative paths start. By default, the working folder."""

    @classmethod
    def open(cls, path: StrPath) -> "Blueprint":
        blueprint = read(Handle(checked("cw_blueprint_open", encode(path)), "cw_blueprint_free"))
        blueprint.folder = Path(path).absolute().parent
        return blueprint

    @classmethod
    def from_graph(cls, graph: Graph, **rest: Any) -> "Blueprint":
        """Nodes become rooms, and edges links. Their attributes are those of a blueprint, such as `needs`.

        A node's `keys` are those that lie in it. An edge of a directed graph is one-way, unless its opposite
        is there too with the same attributes. `rest` has the blueprint's other keys, such as `goal`.
        """
        blueprint = cls(rest)
        for end in ("start", "goal"):
            if end in rest:
                blueprint[end] = _room_id(rest[end])
        rooms, keys = [], list(rest.get("keys", []))
        for node, attributes in graph.nodes(data=True):
            room = {"id": _room_id(node), **attributes}
            held: str | Iterable[str] = room.pop("keys", [])
            keys += [{"id": key, "in": room["id"]} for key in ([held] if isinstance(held, str) else held)]
            rooms.append(room)
        blueprint.update(
            rooms=rooms + list(rest.get("rooms", [])), links=_links(graph) + list(rest.get("links", []))
        )
        if keys:
            blueprint["keys"] = keys
        return blueprint

    @staticmethod
    def schema() -> dict[str, Any]:
        """The JSON Schema of a blueprint."""
        return dict(json.loads(take(call("cw_blueprint_schema"))))

    def copy(self) -> "Blueprint":
        other = Blueprint(self)
        other.folder = self.folder
        return other

    def dot(self) -> str:
        """The mission graph, in Graphviz's language."""
        return take(call("cw_blueprint_dot", parse(self))).decode()

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Without `force`, raises FileExistsError rather than replace a file."""
        text = take(call("cw_blueprint_format", parse(self)))
        with Path(path).open("wb" if force else "xb") as file:
            file.write(text)

    def _repr_html_(self) -> str:
        """A whole blueprint is hundreds of lines, so each key is folded."""
        parts = []
        for key, value in self.items():
            items = value if isinstance(value, list) else [value]
            text = html.escape("\n".join(json.dumps(each, ensure_ascii=False, default=str) for each in items))
            name = f"<b>{html.escape(str(key))}</b>"
            if isinstance(value, list):
                parts.append(f"<details><summary>{name} ({len(value)})</summary><pre>{text}</pre></details>")
            else:
                parts.append(f"<div>{name} <code>{text}</code></div>")
        return "".join(parts)


def _room_id(node: object) -> str:
    """The nodes of a grid are pairs."""
    return "-".join(map(_room_id, node)) if isinstance(node, tuple) else str(node)


def _links(graph: Graph) -> list[dict[str, Any]]:
    links: list[dict[str, Any]] = []
    for source, target, attributes in graph.edges(data=True):
        link = {"from": _room_id(source), "to": _room_id(target), **attributes}
        if graph.is_directed():
            link.setdefault("one_way", True)
            opposite = {**link, "from": link["to"], "to": link["from"]}
            if opposite in links:
                del links[links.index(opposite)]["one_way"]
                continue
        links.append(link)
    return links


def parse(given: Mapping[str, Any] | StrPath) -> Handle:
    """The library's form of a blueprint, or of its file."""
    if isinstance(given, str | os.PathLike):
        return Handle(checked("cw_blueprint_open", encode(given)), "cw_blueprint_free")
    fields = dict(given)
    if isinstance(fields.get("seed"), int):
        fields["seed"] = str(check_seed(fields["seed"]))  # JSON's numbers do not reach the largest seeds.
    text = to_json(fields)
    handle = Handle(checked("cw_blueprint_parse", text, len(text), b"blueprint"), "cw_blueprint_free")
    if isinstance(given, Blueprint) and given.folder:
        call("cw_blueprint_set_folder", handle, encode(given.folder))
    return handle


def read(handle: Handle) -> Blueprint:
    return Blueprint(json.loads(take(call("cw_blueprint_format", handle))))


def warn_of_changes(handle: Handle) -> None:
    warn(texts("cw_blueprint_warning", handle))
