"""The examples in the manual are what the package really gives."""

import doctest
import re
from pathlib import Path

import pytest

import flipwise

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["README.md", "docs/packages.md"])
def test_the_sessions_of_a_page(page):
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, page, page, 0))
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_the_docstring():
    assert tuple(doctest.testmod(flipwise)) == (0, 1)
