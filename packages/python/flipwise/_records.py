"""Results. Each has the fields of the command line's JSON as attributes, and the manual says what they mean."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from ._native import Error

if TYPE_CHECKING:
    from ._puzzle import Puzzle

_Kind = TypeVar("_Kind", bound="Record")

# Python refuses to print an integer of a few thousand digits.
_MOST_BITS_SHOWN = 256
_MOST_ITEMS_SHOWN = 40


class Record:
    __slots__ = ("__dict__", "_puzzle")

    _puzzle: Puzzle
    # The fields that JSON holds as text although they are integers, and those that hold other records.
    _integers: ClassVar[tuple[str, ...]] = ()
    _parts: ClassVar[tuple[tuple[str, type[Record]], ...]] = ()

    @classmethod
    def _of(cls: type[_Kind], fields: dict[str, Any], puzzle: Puzzle) -> _Kind:
        for name in cls._integers:
            if fields.get(name) is not None:
                fields[name] = _exact(fields[name])
        for name, kind in cls._parts:
            if name in fields:
                part = fields[name]
                fields[name] = [kind._of(x, puzzle) for x in part] if isinstance(part, list) else kind._of(part, puzzle)
        record = cls()
        record.__dict__ = fields
        record._puzzle = puzzle
        return record

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds only the fields, so that it loads without compiling the rule again."""
        return vars(self)

    def _drawn(self, **what: object) -> str | None:
        """Without a picture, a notebook shows the fields."""
        try:
            return Drawing(self._puzzle._call("draw", what)) if hasattr(self, "_puzzle") else None
        except Error:
            return None

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={_brief(value)}" for name, value in vars(self).items() if value is not None)
        return f"{type(self).__name__}({fields})"


def _exact(digits: str | list[str]) -> object:
    """`int` would refuse more than a few thousand digits."""
    return [_exact(each) for each in digits] if isinstance(digits, list) else int(Decimal(digits))


def _brief(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > _MOST_BITS_SHOWN:
        return f"<about {Decimal(value):.2e}>"
    if isinstance(value, list):
        rest = ["..."] if len(value) > _MOST_ITEMS_SHOWN else []
        return f"[{', '.join([*map(_brief, value[:_MOST_ITEMS_SHOWN]), *rest])}]"
    return repr(value)


class Drawing(str):
    """The text of an SVG file, which a notebook shows as the picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class _WithPosition(Record):
    position: str

    def _repr_svg_(self) -> str | None:
        return self._drawn(position=self.position)


class Run(Record):
    move: str
    times: int


class Step(_WithPosition):
    move: str


class Certificate(Record):
    goal: str
    weights: list[int]
    modulus: int


class Closest(_WithPosition):
    cells: list[str]
    moves: list[str] | None
    cost: int | None
    optimal: bool
    moves_optimal: bool | None


class Solution(Record):
    """The answer for one position. `optimal` says whether it is proven shortest."""

    _integers = ("solution_count",)
    _parts = (("certificate", Certificate), ("runs", Run), ("steps", Step), ("closest", Closest))

    status: Literal["solved", "unsolvable"]
    position: str
    moves: list[str] | None
    length: int | None
    cost: int | None
    goal: str | None
    optimal: bool | None
    lower_bound: int | None
    # Only the command line fills these two.
    label: None
    seed: None
    message: str | None = None
    reason: Literal["pieces", "parity", "exhausted"] | None = None
    certificate: list[Certificate] | None = None
    runs: list[Run] | None = None
    steps: list[Step] | None = None
    solutions: list[list[str]] | None = None
    solution_count: int | None = None
    closest: Closest | None = None
    losing_moves: list[str] | None = None
    chance: float | None = None

    def _repr_svg_(self) -> str | None:
        return self._drawn(position=self.position, answer=True, moves=self.moves, lower_bound=self.lower_bound)


class Hint(Record):
    """The first move of a solution, its cell as a row and a column from 0, and the length of that solution."""

    move: str
    row: int | None
    column: int | None
    length: int
    optimal: bool


class Applied(_WithPosition):
    """The position after some moves."""

    _parts = (("steps", Step),)

    solved: bool
    steps: list[Step] | None = None


class Level(_WithPosition):
    """A dealt position. It has no solution if there is none, or if the rule is too large to solve."""

    _integers = ("seed",)

    moves: list[str] | None
    length: int | None
    cost: int | None
    optimal: bool | None
    seed: int
    losing_moves: list[str] | None = None
    chance: float | None = None


class Analysis(Record):
    """What is known of all the positions. Every figure is exact, or a proven bound."""

    _integers = ("positions", "arrangements", "solvable", "risky_positions", "quiet_patterns", "distribution")

    name: str
    file: str
    size: str
    cells: int
    moves: int
    states: int
    ordered: bool
    status: Literal["exact", "bounded"]
    positions: int
    solvable: int | None
    quiet_patterns: int | None
    nullity: int | None
    distribution: list[int] | None
    gods_number: int | None
    gods_number_bounds: list[int] | None
    hardest: list[str]
    message: str | None = None
    arrangements: int | None = None
    risky_positions: int | None = None


class Matrix(Record):
    """Rows of numbers modulo `modulus`. `numpy.array` takes it as it is."""

    name: str
    kind: Literal["matrix", "quiet-patterns", "invariants"]
    modulus: int
    columns: list[str]
    rows: list[list[int]]
    moves: list[str] | None = None
    cell_states: list[int] | None = None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(self.rows, dtype=dtype or int).reshape(len(self.rows), len(self.columns))
