"""Proven shortest solutions and exact analysis of Lights Out and other toggle puzzles.

>>> Puzzle("lights_out").solve("on").length
15
"""

from ._native import VERSION, Error, variants
from ._puzzle import Puzzle
from ._records import Analysis, Applied, Drawing, Hint, Level, Matrix, Solution

__version__ = VERSION

__all__ = ["Analysis", "Applied", "Drawing", "Error", "Hint", "Level", "Matrix", "Puzzle", "Solution", "variants"]
