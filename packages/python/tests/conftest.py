import json
import os
import subprocess

import pytest


@pytest.fixture
def command_line():
    """The records of the program that `cargo` builds, whose path is in FLIPWISE."""

    def run(*words):
        done = subprocess.run([os.environ["FLIPWISE"], *map(str, words), "--format", "json"], capture_output=True)
        records = [json.loads(line) for line in done.stdout.splitlines()]
        return [{name: value for name, value in record.items() if name != "version"} for record in records]

    return run
