"""The tests run against the installed wheels, and the program that `PLAYPROOF` names. `.ci/python` sets up both."""

import json
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[3]


@pytest.fixture
def command(root, tmp_path, monkeypatch):
    """Runs `playproof ... --json` in an empty folder, which is the test's own too."""
    program = Path(os.environ.get("PLAYPROOF", root / "target/debug/playproof")).resolve()
    monkeypatch.chdir(tmp_path)

    def run(*words):
        done = subprocess.run([program, *map(str, words), "--json"], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
