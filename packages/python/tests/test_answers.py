"""The package gives the command line's answers."""

import typing

import pytest

import flipwise
from flipwise import Puzzle
from flipwise._records import Record

MEMORY = 2**29
COUNTS = {"positions", "arrangements", "solvable", "risky_positions", "quiet_patterns", "solution_count", "seed"}
TRAP = "states = 4\nends = 'stop'\ngoal = '3'\n[board]\nrows = 3\ncolumns = 3\n[toggle]\npattern = 'plus'"


def as_json(value, name=None):
    """It also checks that each field has a declared type."""
    if isinstance(value, Record):
        declared = {field for kind in type(value).__mro__ for field in getattr(kind, "__annotations__", {})}
        assert vars(value).keys() <= declared
        return {field: as_json(own, field) for field, own in vars(value).items()}
    if isinstance(value, list):
        return [as_json(each, name) for each in value]
    if value is not None and name in COUNTS | {"distribution"}:
        assert type(value) is int
        return str(value)
    return value


@pytest.mark.parametrize("name", flipwise.variants())
def test_every_built_in(name, command_line):
    analysis = Puzzle(name, time_limit=0.5, memory=MEMORY).analyze()
    (expected,) = command_line("analyze", name, "--time-limit", 0.5, "--memory", MEMORY)
    # Bounds depend on the clock, and the advice names the package's own options.
    varying = set() if analysis.distribution else {"gods_number_bounds", "hardest", "message"}
    assert {field: as_json(analysis)[field] for field in vars(analysis).keys() - varying} == {
        field: expected[field] for field in expected.keys() - varying
    }

    # Without a table, only a short solution is sure to be proven.
    puzzle, moves = Puzzle(name, memory=MEMORY), None if analysis.solvable else 5
    (level,) = puzzle.generate(seed=7, moves=moves)
    limits = ["--memory", MEMORY]
    assert [as_json(level)] == command_line("generate", name, "--seed", 7, *limits, *(["--moves", 5] if moves else []))
    solution = puzzle.solve(level.position)
    assert solution.optimal
    assert [as_json(solution)] == command_line("solve", name, level.position, *limits)
    applied = puzzle.apply(level.position, solution.moves, steps=True)
    assert applied.solved
    assert [as_json(applied)] == command_line("apply", name, level.position, " ".join(solution.moves), "--steps")
    assert puzzle.hint(level.position).move == solution.moves[0]
    assert all(each._repr_svg_().startswith("<svg") for each in [puzzle, level, solution, applied])
    if analysis.quiet_patterns is not None:
        for kind in ["matrix", "quiet_patterns", "invariants"]:
            assert [as_json(getattr(puzzle, kind)())] == command_line("export", name, kind)


def test_the_built_ins_are_those_of_the_command_line(command_line):
    assert flipwise.variants() == [record["file"] for record in command_line("list")]


@pytest.mark.parametrize(
    ("position", "options", "flags"),
    [
        ("on", {"all": True, "limit": 2, "steps": True, "grouped": True}, "--all --limit 2 --steps --grouped"),
        ("on", {"all": True, "distinct": True, "dead_ends": True}, "--all --distinct --dead-ends"),
        ("10000/00000/00000/00000/00000", {"closest": True}, "--closest"),
        ("10000/00000/00000/00000/00000", {}, ""),
        ("on", {}, ""),
    ],
)
def test_the_options_of_solve(position, options, flags, command_line):
    puzzle, expected = Puzzle("lights_out"), command_line("solve", "lights_out", position, *flags.split())
    # The second call finds the solver prepared, and may take the short way.
    assert [as_json(puzzle.solve(position, **options)) for _ in range(2)] == expected * 2


def test_the_options_of_a_rule(command_line):
    puzzle = Puzzle("plus", size=(2, 4), symbols="a,b,c", states=3, goal=["off", "on"], wrap="torus", turn="both")
    flags = "plus --size 2x4 --symbols a,b,c --states 3 --goal off --goal on --wrap --turn"
    assert [as_json(puzzle.analyze())] == command_line("analyze", *flags.split())
    assert puzzle.analyze(distances=False).distribution is None


def test_the_options_of_generate(command_line, tmp_path):
    (tmp_path / "trap.toml").write_text(TRAP)
    trap = Puzzle(tmp_path / "trap.toml")
    levels = trap.generate(
        6, seed=2, moves=(3, 5), distinct=True, chance=(0.1, 0.9), losing_moves=(0, 3), order="chance"
    )
    flags = "--count 6 --seed 2 --moves 3..5 --distinct --chance 0.1..0.9 --losing-moves 0..3 --order chance"
    expected = command_line("generate", tmp_path / "trap.toml", *flags.split())
    assert as_json(levels) == [{field: record[field] for field in vars(levels[0])} for record in expected]
    assert [as_json(trap.analyze(dead_ends=True))] == command_line("analyze", tmp_path / "trap.toml", "--dead-ends")
    assert trap.generate(3) != trap.generate(3)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Puzzle("lights_uot"), ["solve", "lights_uot", "on"]),
        (lambda: Puzzle("lights_out").apply("on", "a1 z9"), ["apply", "lights_out", "on", "a1 z9"]),
        (lambda: Puzzle("lights_out").generate(moves=16), ["generate", "lights_out", "--moves", 16]),
        (lambda: Puzzle("eight_puzzle").matrix(), ["export", "eight_puzzle", "matrix"]),
    ],
)
def test_an_error_has_the_same_message(call, words, command_line):
    with pytest.raises(flipwise.Error) as raised:
        call()
    assert str(raised.value) == command_line(*words)[0]["message"]


def test_advice_names_the_options_of_the_package(command_line):
    with pytest.raises(ValueError, match=r"give the puzzle a `size`") as raised:
        Puzzle("lights_out").solve("11/11")
    assert (
        str(raised.value).split(" (for")[0]
        == command_line("solve", "lights_out", "11/11")[0]["message"].split(" (for")[0]
    )


def test_counts_are_exact_however_long():
    analysis = Puzzle("plus", size=200).analyze(distances=False)
    assert analysis.positions == 2**40_000
    assert "positions=<about 1.58e+12041>" in repr(analysis)


def test_the_types_of_the_calls_can_be_read():
    assert typing.get_type_hints(Puzzle.solve)["return"] is flipwise.Solution
