"""From the values of Python and its libraries to the JSON that the native part reads."""

import json
import os
from collections.abc import Mapping
from typing import Any

from ._records import Hint


def to_json(arguments: Mapping[str, object]) -> str:
    """Leaves out the arguments that were not given."""
    return _ENCODER.encode({name: value for name, value in arguments.items() if value is not None})


def is_an_edge_list(rule: object) -> bool:
    """Such a list would pass for the matrix of a board of two cells."""
    return isinstance(rule, list) and len(rule) > 0 and all(isinstance(row, tuple) and len(row) == 2 for row in rule)


def _plain(value: Any) -> object:
    """Libraries are known by their methods, so that none has to be installed."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Hint):
        return value.move
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "is_directed") and hasattr(value, "edges"):
        return _rule_of_graph(value)
    if hasattr(value, "toarray"):
        return value.toarray().tolist()
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    raise TypeError(f"flipwise cannot read a value of the type {type(value).__name__}")


def _rule_of_graph(graph: Any) -> dict[str, object]:
    names = {node: _name(node) for node in graph.nodes}
    links = [[names[first], names[second]] for first, second in graph.edges() if first != second]
    return {
        "name": str(graph.name or "Graph"),
        "board": {"cells": list(names.values())},
        "toggle": {"arrows" if graph.is_directed() else "edges": links},
    }


def _name(node: object) -> str:
    """A vertex has the name that it would get in an edge list."""
    if isinstance(node, tuple):
        return "_".join(map(_name, node))
    return str(node).replace(" ", "_").replace(",", "_")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)
