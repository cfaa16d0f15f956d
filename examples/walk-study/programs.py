"""Runs wend's programs and reads what they print."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
SEED = 1


def sample(side: int) -> str:
    """The sample board with this side, as one line."""
    text = (ROOT / "examples" / "boards" / f"{side * side - 1}-puzzle.txt").read_text()
    rows = [line.split() for line in text.splitlines() if not line.startswith("#")]
    return "/".join(" ".join(row) for row in rows).replace("-1", "0")


def grid(board: str) -> list[list[int]]:
    return [[int(tile) for tile in row.split()] for row in board.split("/")]


def play(board: str, moves: str) -> str:
    """The board after the moves. A letter is the direction in which a tile slides."""
    rows = grid(board)
    y, x = next((y, row.index(0)) for y, row in enumerate(rows) if 0 in row)
    for move in moves:
        down, across = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}[move]
        rows[y][x], rows[y + down][x + across] = rows[y + down][x + across], 0
        y, x = y + down, x + across
    return "/".join(" ".join(map(str, row)) for row in rows)


class Programs:
    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)
        # Tables of its own, so that the user's cache changes no result.
        self.cache = tempfile.TemporaryDirectory(prefix="wend-study-")

    def text(self, program: str, *arguments: str, **options: object) -> str:
        """What the program prints. `max_steps=9` is `--max-steps 9`, and True is a flag."""
        command = [str(self.folder / program), *arguments]
        for name, value in options.items():
            command.append("--" + name.replace("_", "-"))
            if value is not True:
                command.append(str(value))
        environment = {**os.environ, "WEND_CACHE_DIR": self.cache.name}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode not in (0, 3):  # 3: a limit ended it, which is a result too.
            raise SystemExit(f"{' '.join(command)} failed: {done.stderr}")
        return done.stdout

    def rows(self, program: str, *arguments: str, **options: object) -> list[Json]:
        lines = self.text(program, *arguments, json=True, **options).splitlines()
        return [json.loads(line) for line in lines]

    def walks(self, board: str, seed: int = SEED, **options: object) -> Json:
        """A study's summary, with the processor time of all its threads as `cpu_seconds`."""
        before = os.times()
        (summary,) = self.rows("wend-walk", board, seed=seed, **options)
        after = os.times()
        summary["cpu_seconds"] = sum(after[2:4]) - sum(before[2:4])
        return summary

    def solve(self, board: str, **options: object) -> Json:
        return self.rows("wend-solve", board, **options)[0]

    def states(self, size: int | str) -> int:
        return int(self.text("wend-walk", size=size, states=True))

    def jumble(self, size: int | str, **options: object) -> str:
        return self.text("wend-jumble", size=size, seed=SEED, **options).strip()

    def by_distance(self, board: str) -> list[str]:
        """The boards along a shortest solution. The one at index d is exactly d moves away."""
        moves = self.solve(board, optimal=True, threads=1)["moves"]
        return [play(board, moves[:made]) for made in range(len(moves), -1, -1)]
