#!/usr/bin/env python3
"""Times the release build beside OR-Tools CP-SAT on single positions, and checks that they agree.

Needs `cargo build --release` and `pip install ortools`. The one argument is CP-SAT's limit for each position, in seconds.
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import mean
from typing import Any

from ortools.sat.python import cp_model

ROOT: Path = Path(__file__).resolve().parents[2]
PROGRAM: Path = ROOT / "target" / "release" / "flipwise"
DEFAULT_LIMIT: float = 20

# Each rule, with how many random positions of it are solved.
RULES: dict[str, int] = {
    "variants/rubiks_clock.toml": 5,
    "cli/benches/speed/two_presses.toml": 1,
    "cli/benches/speed/long_strip.toml": 1,
}


@dataclass
class Result:
    seconds: float
    cost: int | None
    bound: int


def ask(*words: object) -> dict[str, Any]:
    command = [str(word) for word in (PROGRAM, *words, "--format", "json")]
    record: dict[str, Any] = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)
    return record


def by_flipwise(rule: str, position: str) -> Result:
    start = time.perf_counter()
    answer = ask("solve", rule, position)
    return Result(time.perf_counter() - start, answer["cost"], answer["lower_bound"])


def by_cp_sat(shown: dict[str, Any], position: str, limit: float) -> Result:
    """Each cell's sum is a whole number of turns. Building the model is not timed."""
    states, model = shown["states"], cp_model.CpModel()
    symbols = position.replace("/", " ").split() if states > 10 else position.replace("/", "")
    sums: dict[str, Any] = dict(zip(shown["cell_names"], map(int, symbols), strict=True))
    most = {cell: states for cell in sums}
    # A dial that turns by any amount has a move for each amount, and one of them is enough.
    turns_freely = {move["name"].split("+")[0] for move in shown["effects"] if "+" in move["name"]}
    cost: Any = 0
    for move in shown["effects"]:
        if "+" in move["name"]:
            continue
        amount = model.new_int_var(0, states - 1, move["name"])
        if move["name"] in turns_freely:
            is_used = model.new_bool_var("")
            model.add(amount == 0).only_enforce_if(~is_used)
            cost += move["cost"] * is_used
        else:
            cost += move["cost"] * amount
        for cell, step in zip(move["cells"], move["steps"], strict=True):
            sums[cell] += step * amount
            most[cell] += step * states
    for cell, total in sums.items():
        model.add(total == states * model.new_int_var(0, most[cell] // states, ""))
    model.minimize(cost)

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_workers = os.cpu_count() or 1
    has_solution = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    best = round(solver.objective_value) if has_solution else None
    return Result(solver.wall_time, best, round(solver.best_objective_bound))


def summary(results: list[Result]) -> str:
    proven = sum(result.cost == result.bound for result in results)
    ranges = ", ".join(f"{result.bound} to {result.cost or 'none found'}" for result in results)
    return f"{mean(result.seconds for result in results):.3f} s each, {proven} of {len(results)} proven ({ranges})"


def main() -> None:
    limit = float(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_LIMIT
    for rule, count in RULES.items():
        shown = ask("show", rule)
        positions = [ask("generate", rule, "--seed", seed)["position"] for seed in range(1, count + 1)]
        ours = [by_flipwise(rule, position) for position in positions]
        theirs = [by_cp_sat(shown, position, limit) for position in positions]
        for our, their in zip(ours, theirs, strict=True):
            assert their.bound <= our.bound and (their.cost is None or our.bound <= their.cost), (our, their)
        print(f"{shown['name']}\n  flipwise: {summary(ours)}\n  CP-SAT {version('ortools')}: {summary(theirs)}")


if __name__ == "__main__":
    main()
