#!/usr/bin/env python3
"""Sets flipwise's solution of a lit-only plus position beside the shortest, as OR-Tools CP-SAT proves it.

Needs `cargo build --release` and `pip install ortools`. The one argument is a position, such as 110/011/101, on a board
with no quiet pattern. Every legal solution is then the one plan without the condition, and some pairs of extra presses.
"""

import sys
import tempfile
from dataclasses import dataclass, field
from itertools import pairwise, product
from pathlib import Path
from typing import Any

from cp_sat import ask
from ortools.sat.python import cp_model


@dataclass
class Press:
    is_made: Any
    time: Any
    # For each press of a neighbour, whether both are made and that one comes first.
    earlier: list[Any] = field(default_factory=list)


def lit_only_length(rows: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        rule = Path(folder) / "lit_only.toml"
        board = f"[board]\nrows = {len(rows)}\ncolumns = {len(rows[0])}\n"
        rule.write_text(board + '[toggle]\npattern = "plus"\nwhen = "lit"\n')
        return int(ask("solve", rule, "/".join(rows), "--time-limit", 1)["length"])


def put_in_order(model: Any, one: Press, other: Press) -> None:
    one_leads, other_leads = model.new_bool_var(""), model.new_bool_var("")
    model.add(one.time < other.time).only_enforce_if(one_leads)
    model.add(other.time < one.time).only_enforce_if(other_leads)
    model.add_at_most_one(one_leads, other_leads)
    model.add_bool_or(one_leads, other_leads, ~one.is_made, ~other.is_made)
    for leads in (one_leads, other_leads):
        model.add_bool_and(one.is_made, other.is_made).only_enforce_if(leads)
    other.earlier.append(one_leads)
    one.earlier.append(other_leads)


def shortest_length(shown: dict[str, Any], states: str, plan: list[str], known_length: int) -> int:
    model = cp_model.CpModel()
    true = model.new_constant(1)
    most_pairs = (known_length - len(plan)) // 2
    pairs: list[Any] = []
    presses: dict[str, list[Press]] = {}
    for cell in shown["cell_names"]:
        own_pairs = [model.new_bool_var("") for _ in range(most_pairs)]
        pairs += own_pairs
        made = [true] * plan.count(cell) + [pair for pair in own_pairs for _ in range(2)]
        presses[cell] = [Press(is_made, model.new_int_var(1, known_length, "")) for is_made in made]
        for first, second in pairwise(presses[cell]):
            model.add_implication(second.is_made, first.is_made)
            model.add(first.time < second.time).only_enforce_if(second.is_made)
    for move in shown["effects"]:
        for neighbour in move["cells"]:
            if neighbour < move["name"]:
                for one, other in product(presses[move["name"]], presses[neighbour]):
                    put_in_order(model, one, other)

    # A cell that its own presses leave unlit needs an odd number of earlier presses beside it, and no other does.
    for cell, state in zip(shown["cell_names"], states, strict=True):
        for own_presses, press in enumerate(presses[cell]):
            would_be_lit = (int(state) + own_presses) % 2 == 1
            model.add_bool_xor(*press.earlier, true if would_be_lit else ~press.is_made)
    model.add(sum(pairs) <= most_pairs)
    model.minimize(sum(pairs))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 4
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit(f"CP-SAT finds no legal solution of {known_length} presses or fewer.")
    fewest_pairs: int = round(solver.objective_value)
    return len(plan) + 2 * fewest_pairs


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rows = sys.argv[1].split("/")
    rule = ("lights_out", "--size", f"{len(rows)}x{len(rows[0])}")
    if ask("analyze", *rule)["nullity"] != 0:
        sys.exit("This board has quiet patterns, so a position has several plans.")
    plan = ask("solve", *rule, sys.argv[1])["moves"]
    found = lit_only_length(rows)
    shortest = shortest_length(ask("show", *rule), "".join(rows), plan, found)
    print(f"Without the condition: {len(plan)}. flipwise, in 1 s: {found}. Shortest, by CP-SAT: {shortest}.")


if __name__ == "__main__":
    main()
