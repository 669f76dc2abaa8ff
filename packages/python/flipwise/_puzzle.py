"""A rule, and the calls on it."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol

from ._native import Error, Native
from ._records import Analysis, Applied, Drawing, Hint, Level, Matrix, Solution
from ._values import is_an_edge_list, to_json


class Array(Protocol):
    def __array__(self) -> Any: ...


class SparseArray(Protocol):
    def toarray(self) -> Any: ...


class Graph(Protocol):
    def is_directed(self) -> bool: ...


Rule = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Sequence[int]] | Array | SparseArray | Graph
Position = str | Sequence[int | str | None] | Sequence[Sequence[int | str | None]] | Array
Move = str | int | Hint | Mapping[str, int]


class Puzzle:
    """A rule, ready to solve. It keeps what it prepares, so use one for many positions. Threads may share it.

    `rule` is a built-in name, a pattern, a path, a game of Flip, the text of a rule file or a dict of its keys, a
    matrix with a row for each move, or a NetworkX graph. The options are those of the command line. `time_limit` is in
    seconds, and `memory` in bytes, or text such as "512MB".
    """

    def __init__(
        self,
        rule: Rule,
        *,
        size: str | int | tuple[int, int] | None = None,
        goal: Position | None = None,
        symbols: str | Sequence[str] | None = None,
        states: int | None = None,
        wrap: Literal["none", "horizontal", "vertical", "torus"] | None = None,
        turn: Literal["forward", "both", "any"] | None = None,
        time_limit: float | None = None,
        memory: int | str | None = None,
    ) -> None:
        if is_an_edge_list(rule):
            raise Error("this looks like a list of edges: give its NetworkX graph, or a matrix as a list of lists")
        if isinstance(rule, Matrix) and states is None:
            if rule.cell_states is not None:
                raise Error("its cells have different numbers of states, which only the keys of a rule can say")
            states = rule.modulus
        # JSON has no infinity.
        seconds = None if time_limit is None else min(time_limit, sys.float_info.max)
        changes = {"size": size, "goal": goal, "symbols": symbols, "states": states, "wrap": wrap, "turn": turn}
        self.__setstate__(to_json({"rule": rule, **changes, "time_limit": seconds, "memory": memory}))

    def __getstate__(self) -> str:
        # A file may be gone or changed by the time that the pickle is read.
        from_file = self._call("file")
        return self._arguments if from_file is None else to_json({**json.loads(self._arguments), "rule": from_file})

    def __setstate__(self, arguments: str) -> None:
        self._arguments = arguments
        self._native = Native(arguments)

    def _call(self, name: str, arguments: Mapping[str, object] | None = None) -> Any:
        return json.loads(self._native.call(name, to_json(arguments or {})))

    @property
    def name(self) -> str:
        return str(self._call("name"))

    @property
    def cells(self) -> list[str]:
        """The names of the cells, in reading order."""
        return list(self._call("cells"))

    @property
    def moves(self) -> list[str]:
        """The names of the moves, in the rule's order."""
        return list(self._call("moves"))

    def solve(
        self,
        position: Position | None = None,
        *,
        steps: bool = False,
        grouped: bool = False,
        all: bool = False,
        limit: int | None = None,
        distinct: bool = False,
        closest: bool = False,
        dead_ends: bool = False,
    ) -> Solution:
        """A shortest solution, or a proof that there is none. Only a game of Flip needs no position."""
        has_extras = steps or grouped or all or distinct or closest or dead_ends or limit is not None
        fields = self._native.solve_at_once(position) if isinstance(position, str) and not has_extras else None
        if fields is None:
            extras = {"steps": steps, "grouped": grouped, "closest": closest, "dead_ends": dead_ends}
            fields = self._call(
                "solve", {"position": position, "all": all, "limit": limit, "distinct": distinct, **extras}
            )
        return Solution._of(fields, self)

    def hint(self, position: Position | None = None) -> Hint | None:
        """The next move, or `None` if the position is won or has no solution."""
        fields = self._call("hint", {"position": position})
        return None if fields is None else Hint._of(fields, self)

    def apply(self, position: Position, moves: Move | Iterable[Move], *, steps: bool = False) -> Applied:
        """The position after some moves, each a name, a hint, or a dict with a `row` and a `column` from 0."""
        names = list(moves) if isinstance(moves, Iterable) and not isinstance(moves, str | Mapping) else moves
        return Applied._of(self._call("apply", {"position": position, "moves": names, "steps": steps}), self)

    def analyze(self, *, distances: bool = True, dead_ends: bool = False) -> Analysis:
        """Counts the positions at each distance. Without `distances`, it gives only what needs no count."""
        return Analysis._of(self._call("analyze", {"distances": distances, "dead_ends": dead_ends}), self)

    def generate(
        self,
        count: int = 1,
        *,
        seed: int | None = None,
        moves: int | tuple[int, int] | None = None,
        any: bool = False,
        unique: bool = False,
        distinct: bool = False,
        symmetric: bool = False,
        lit: int | tuple[int, int] | None = None,
        losing_moves: int | tuple[int, int] | None = None,
        chance: float | tuple[float, float] | None = None,
        order: Literal["chance", "losing_moves"] | None = None,
        dead_ends: bool = False,
    ) -> list[Level]:
        """Deals different positions. A pair is the least and the most, and includes both."""
        if seed is None:
            seed = int.from_bytes(os.urandom(4), "little")
        pool = {"count": count, "seed": str(seed), "moves": moves, "any": any, "unique": unique}
        filters = {"distinct": distinct, "symmetric": symmetric, "lit": lit}
        risks = {"losing_moves": losing_moves, "chance": chance, "order": order, "dead_ends": dead_ends}
        return [Level._of(fields, self) for fields in self._call("generate", {**pool, **filters, **risks})]

    def matrix(self) -> Matrix:
        """A row for each move, with what it adds to each cell."""
        return Matrix._of(self._call("matrix"), self)

    def quiet_patterns(self) -> Matrix:
        """A basis of the presses that change nothing."""
        return Matrix._of(self._call("quiet_patterns"), self)

    def invariants(self) -> Matrix:
        """A basis of the weightings of the cells whose sum no move changes."""
        return Matrix._of(self._call("invariants"), self)

    def rows(self, position: Position | None = None) -> list[list[int | str | None]]:
        """The board of a position as rows of states, with `None` for a hole."""
        return list(self._call("rows", {"position": position}))

    def draw(self, position: Position | None = None) -> Drawing:
        """A position as SVG, or else the goal."""
        return Drawing(self._call("draw", {"position": position}))

    def __repr__(self) -> str:
        return f"<Puzzle {self.name!r}>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.draw()
        except Error:
            # A pattern with no size has no board to draw.
            return None
