"""Threads, forks, Ctrl-C and the command."""

import _thread
import multiprocessing
import signal
import subprocess
import sys
import threading

import pytest

import flipwise
from flipwise import Puzzle

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs forks and signals")


def test_other_threads_run_during_long_work_and_ctrl_c_stops_it():
    puzzle = Puzzle("fifteen_puzzle", time_limit=float("inf"))
    endless = Puzzle("plus", size=11, time_limit=float("inf"))
    answers = []

    def meanwhile():
        answers.append(endless.solve("off").length)
        _thread.interrupt_main()

    for work in [endless.analyze, lambda: puzzle.solve("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1")]:
        threading.Timer(0.3, meanwhile).start()
        with pytest.raises(KeyboardInterrupt):
            work()
    assert answers == [0, 0]
    assert endless.solve(endless.apply("off", "c3").position).moves == ["c3"]


def gods_number(puzzle):
    return puzzle.analyze().gods_number


@unix_only
def test_a_fork_can_go_on_from_a_parent_that_has_worked():
    puzzle = Puzzle("lights_out_2000")
    assert gods_number(puzzle) == 24
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(gods_number, [puzzle] * 2).get(timeout=120) == [24, 24]


def command(*words, **options):
    return subprocess.Popen([sys.executable, "-m", "flipwise", *words], stdout=subprocess.PIPE, text=True, **options)


def test_the_command_has_the_programs_output_and_status():
    assert command("--version").communicate()[0] == f"flipwise {flipwise.__version__}\n"
    unsolvable = command("solve", "mini_lights_out", "100/000/000")
    assert "No solution." in unsolvable.communicate()[0]
    assert unsolvable.returncode == 1


@unix_only
def test_ctrl_c_ends_the_command():
    def as_from_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with command("solve", "merlin", "--batch", stdin=subprocess.PIPE, preexec_fn=as_from_a_terminal) as batch:
        print("on", file=batch.stdin, flush=True)
        assert batch.stdout.readline()
        batch.send_signal(signal.SIGINT)
        assert batch.wait(timeout=60) == -signal.SIGINT
