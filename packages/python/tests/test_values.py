"""Rules and positions, in each form that Python has them in."""

import pickle
from xml.etree import ElementTree

import networkx
import numpy
import pytest

import flipwise
from flipwise import Puzzle

CROSS = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
KEYS = {"board": {"rows": 3, "columns": 3}, "toggle": {"pattern": "plus"}}
TEXT = "[board]\nrows = 3\ncolumns = 3\n[toggle]\npattern = 'plus'"


def test_each_form_of_a_rule_is_the_same_puzzle(tmp_path):
    plus = Puzzle("plus", size="3x3")
    (tmp_path / "saved.toml").write_text(TEXT, encoding="utf-16")
    matrix = numpy.array(plus.matrix())
    graph = networkx.grid_2d_graph(3, 3)
    closed = networkx.to_numpy_array(graph) + numpy.eye(9)
    rules = [TEXT, KEYS, tmp_path / "saved.toml", str(tmp_path / "saved.toml"), matrix, matrix.tolist(), matrix == 1]
    for rule in [*rules, plus.matrix(), graph, networkx.MultiGraph(graph), networkx.DiGraph(graph), closed]:
        assert Puzzle(rule).matrix().rows == plus.matrix().rows
    assert Puzzle(graph).solve(numpy.ravel(CROSS)).moves == ["1_1"]
    assert Puzzle(matrix).solve(numpy.ravel(CROSS)).moves == ["4"]
    assert Puzzle(matrix, size=3).solve(CROSS).moves == ["b2"]


def test_a_graph_keeps_its_order_its_directions_and_its_lone_vertices():
    graph = networkx.DiGraph([("New York", "b"), ("b", "b")])
    graph.add_node(7)
    assert Puzzle(graph).cells == ["New_York", "b", "7"]
    assert Puzzle(graph).matrix().rows == [[1, 1, 0], [0, 1, 0], [0, 0, 1]]
    assert Puzzle(graph, goal=numpy.array([0, 0, 1])).apply("off", [7]).solved
    assert Puzzle(networkx.empty_graph(2)).analyze().gods_number == 2


@pytest.mark.parametrize(
    "position",
    [
        "010/111/010",
        ".#.\n###\n.#.",
        CROSS,
        ["010", "111", "010"],
        tuple(map(tuple, CROSS)),
        sum(CROSS, []),
        numpy.array(CROSS),
        numpy.array(CROSS, dtype=bool),
        numpy.array(CROSS, dtype=float),
        list(numpy.array(CROSS, dtype=numpy.uint8)),
    ],
)
def test_each_form_of_a_position_is_the_same_board(position):
    puzzle = Puzzle(KEYS)
    assert puzzle.solve(position).moves == ["b2"]
    assert puzzle.rows(position) == CROSS


@pytest.mark.parametrize(
    "position", [None, 7, {"a": 1}, [], [[0, 1], [1]], numpy.ones((3, 3)) / 2, numpy.ones((2, 3, 3))]
)
def test_what_is_no_position_is_refused(position):
    with pytest.raises(flipwise.Error):
        Puzzle(KEYS).solve(position)


def test_a_mistake_in_a_dict_is_named():
    with pytest.raises(flipwise.Error, match="did you mean `pattern`"):
        Puzzle({**KEYS, "toggle": {"patern": "plus"}})
    with pytest.raises(flipwise.Error, match="list of edges"):
        Puzzle(list(networkx.path_graph(4).edges))
    with pytest.raises(TypeError, match="of the type set"):
        Puzzle({1, 2})


def test_a_game_of_flip_brings_its_position():
    assert Puzzle("2x1:d,c").solve().moves == ["a1"]


def test_an_empty_basis_keeps_its_columns():
    assert numpy.array(Puzzle(KEYS).quiet_patterns()).shape == (0, 9)


def test_a_hint_says_where_to_press():
    puzzle = Puzzle("lights_out", time_limit=float("inf"))
    hint = puzzle.hint(puzzle.apply("off", ["d2"]).position)
    assert (hint.move, hint.row, hint.column, hint.length, hint.optimal) == ("d2", 1, 3, 1, True)
    assert (
        puzzle.apply("off", hint) == puzzle.apply("off", {"row": 1, "column": 3}) == puzzle.apply("off", iter(["d2"]))
    )
    assert puzzle.hint("off") is None
    assert puzzle.hint("10000/00000/00000/00000/00000") is None


def test_drawings_can_share_a_notebook():
    puzzle = Puzzle({**KEYS, "name": "<script>"})
    drawings = [puzzle.draw(CROSS), puzzle.solve(CROSS), Puzzle("mini_lights_out").solve("100/000/000")]
    trees = [ElementTree.fromstring(each._repr_svg_()) for each in drawings]
    names = [element.get("id") for tree in trees for element in tree.iter() if element.get("id")]
    assert len(set(names)) == len(names) > 3
    assert "<script>" in "".join(trees[0].itertext())
    assert "Shortest solution: 1 move" in "".join(trees[1].itertext())
    assert Puzzle("plus")._repr_svg_() is None


def test_a_pickle_needs_no_file(tmp_path):
    (tmp_path / "mine.toml").write_text(TEXT)
    puzzle = Puzzle(tmp_path / "mine.toml", states=3)
    solution = puzzle.solve(CROSS, steps=True)
    pickled = pickle.dumps([puzzle, solution, Puzzle(numpy.eye(4), size=2)])
    (tmp_path / "mine.toml").unlink()
    puzzle_again, solution_again, matrix_again = pickle.loads(pickled)
    assert puzzle_again.solve(CROSS, steps=True) == solution_again == solution
    assert (puzzle_again.name, matrix_again.moves) == ("mine", ["a1", "b1", "a2", "b2"])
    assert solution_again._repr_svg_() is None


def test_an_exported_matrix_keeps_its_modulus():
    assert Puzzle(Puzzle("clocks").matrix()).analyze().gods_number == 27
    with pytest.raises(flipwise.Error, match="different numbers of states"):
        Puzzle(Puzzle("three_dials").matrix())
