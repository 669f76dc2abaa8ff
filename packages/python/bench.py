"""Prints the seconds of one classic solve, and of 3,000 small analyses. `cargo bench` runs it."""

import itertools
import time

from flipwise import Puzzle

RULES = 3000
NEIGHBOURS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def one_solve() -> float:
    puzzle = Puzzle("lights_out")
    positions = [level.position for level in puzzle.generate(100_000, seed=1)]
    began = time.perf_counter()
    moves = sum(puzzle.solve(position).length or 0 for position in positions)
    seconds = time.perf_counter() - began
    assert moves > len(positions)
    return seconds / len(positions)


def small_rules() -> float:
    """Each set of a cell's eight neighbours, on boards of 3×3 to 5×5, flat and as tori."""
    sets = [list(itertools.compress(NEIGHBOURS, bits)) for bits in itertools.product([1, 0], repeat=8)]
    sizes = itertools.combinations_with_replacement([3, 4, 5], 2)
    cases = itertools.product(sets, sizes, ["none", "torus"])
    began = time.perf_counter()
    for offsets, (rows, columns), wrap in itertools.islice(cases, RULES):
        rule = {"board": {"rows": rows, "columns": columns, "wrap": wrap}, "toggle": {"offsets": offsets}}
        assert Puzzle(rule).analyze().distribution
    return time.perf_counter() - began


if __name__ == "__main__":
    print(min(one_solve() for _ in range(5)), min(small_rules() for _ in range(3)))
