"""What the tests share."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[3]
PROGRAMS = Path(sys.executable).parent

UNIQUE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
MULTIPLE = "." * 20 + UNIQUE[20:]
CLASHING = "55" + UNIQUE[2:]
CLUES = {"rows": [[2], [1]], "columns": [[2], [1]]}
TREE = "a-b a-d a-g b-c b-e e-f"
COVER = "a b c\na b\nb c\nc\na\n"


def command(arguments: str, given: str = "") -> str:
    """What the `quandary` command that came in the wheel prints."""
    ran = subprocess.run([PROGRAMS / "quandary", *arguments.split()], input=given, capture_output=True, text=True)
    assert ran.returncode in (0, 1), ran.stderr
    return ran.stdout


def records(arguments: str, given: str = "") -> list[Any]:
    return [json.loads(line) for line in command(f"{arguments} --json", given).splitlines()]
