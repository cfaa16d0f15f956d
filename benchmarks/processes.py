#!/usr/bin/env python3
"""Times the programs as whole processes, and checks their answers.

    benchmarks/processes.py --bin build/bin --data FOLDER [SECTION...]

FOLDER holds the published boards, one a line, each with `# optimal=N` where that is known.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
FIRST = "--goal blank-first"
DEFAULT_SECONDS = {5: 1, 6: 1, 7: 1, 10: 1, 20: 2, 50: 5, 100: 20}


@dataclass
class Run:
    seconds: float
    mebibytes: float
    answers: list[dict[str, Any]]

    def total(self, key: str) -> float:
        return float(sum(answer[key] for answer in self.answers))

    def mean(self, key: str) -> float:
        return self.total(key) / len(self.answers)


class Bench:
    def __init__(self, programs: str, data: str, scratch: str) -> None:
        self.data, self.scratch = Path(data).resolve(), Path(scratch)
        path = f"{Path(programs).resolve()}:{os.environ['PATH']}"
        self.environment = {**os.environ, "PATH": path, "WEND_CACHE_DIR": f"{scratch}/cache"}

    def run(self, command: str, output: str = "out") -> Run:
        with open(self.scratch / output, "w") as out:
            began = time.perf_counter()
            child = subprocess.Popen(
                command.split(), stdout=out, env=self.environment, cwd=self.scratch
            )
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - began
        if os.waitstatus_to_exitcode(status) not in (0, 3, 124):  # Solved, a limit, or `timeout`.
            raise SystemExit(f"failed: {command}")
        lines = (self.scratch / output).read_text().splitlines() if "--json" in command else []
        return Run(seconds, usage.ru_maxrss / 1024, [json.loads(line) for line in lines])

    def solve(self, name: str, options: str, program: str = "wend-solve") -> Run:
        """Holds each answer against the published length."""
        run = self.run(f"{program} {self.data / name} {options} --json")
        known = re.findall(r"optimal=(\d+)", (self.data / name).read_text())
        for answer, length in zip(run.answers, map(int, known)):
            if not answer["lower_bound"] <= length <= answer["length"]:
                raise SystemExit(f"{name}: {answer} contradicts the published {length}")
        return run

    def deal(self, side: int, count: int) -> str:
        self.run(f"wend-jumble --size {side} --count {count} --seed {2026 + side}", "boards")
        return "boards"


def show(title: str, runs: list[Run]) -> None:
    run = sorted(runs, key=lambda one: one.seconds)[len(runs) // 2]
    text = f"{title}: {run.seconds:.3f} s, {run.mebibytes:.0f} MiB"
    if run.answers:
        search = statistics.median(one.total("seconds") for one in runs)
        text += f"; search {search:.3f} s, {run.total('generated') / 1e6:.1f} M nodes"
        text += f", {run.total('optimal'):.0f} of {len(run.answers)} proved"
    print(text, flush=True)


def fifteen(bench: Bench) -> None:
    def from_nothing(goal: str) -> Run:
        bench.run("wend-tables clear")
        return bench.solve("korf100.txt", goal) if goal else bench.run("wend-solve boards --json")

    show("korf100, empty cache", [from_nothing(FIRST) for _ in range(5)])
    bench.deal(4, 100)
    show("100 random boards, empty cache", [from_nothing("") for _ in range(5)])
    show("build the large 4x4 tables", [bench.run("wend-tables build --size 4")])
    boards = (bench.scratch / "boards").read_text().replace(" ", ",").split()[:31]
    show("one random board, cached", [bench.run(f"wend-solve {one} --json") for one in boards])
    large = f"{FIRST} --tables large"
    show(
        "korf100, one thread",
        [bench.solve("korf100.txt", large + " --threads 1") for _ in range(7)],
    )
    show("hardest15", [bench.solve("hardest15.txt", large) for _ in range(3)])
    astar = f"{FIRST} --strategy astar --heuristic manhattan"
    show("A*, korf100-astar5", [bench.solve("korf100-astar5.txt", astar) for _ in range(3)])


def twenty_four(bench: Bench) -> None:
    show("build the 5x5 tables", [bench.run("wend-tables build --size 5")])
    show("and the further ones", [bench.run("wend-tables build --size 5 --all-partitions")])
    show("korf-felner-easy10", [bench.solve("korf-felner-easy10.txt", FIRST + " --optimal")])


def memory(bench: Bench) -> None:
    for side in (4, 5, 100):
        bench.deal(side, 1)
        for strategy in ("bfs", "bfs-tree", "bidirectional", "astar", "beam", "anytime"):
            run = bench.run(
                f"wend-solve boards --strategy {strategy} --heuristic manhattan --memory-limit 100M"
                " --beam-width 10000000 --time-limit 1"
            )
            print(f"{side}x{side} {strategy} under 100 MiB: {run.mebibytes:.0f} MiB", flush=True)


def reading(bench: Bench) -> None:
    for count in (100_000, 1_000_000):
        show(f"{count} 3x3 boards", [bench.run(f"wend-solve {bench.deal(3, count)}")])
    for side in (100, 316, 1000):
        bench.deal(side, 1)
        show(f"read and show {side}x{side}", [bench.run("wend-showme boards") for _ in range(9)])


def checkpoints(bench: Bench) -> None:
    """The same iterations each time: the node limit comes before the last."""
    board = ROOT / "examples" / "boards" / "24-puzzle.txt"
    work = f"{board} --optimal --tables large --node-limit 150000000 --json"
    bench.run("wend-tables build --size 5")
    commands = {
        "two threads": f"wend-solve {work} --threads 2",
        "saving every second": f"wend-solve {work} --threads 2 --checkpoint saved --checkpoint-interval 1",
        "two ranks of one thread": f"mpirun -n 2 wend-solve-mpi {work} --threads 1",
    }
    runs: dict[str, list[Run]] = {title: [] for title in commands}
    for _ in range(5):
        for title, command in commands.items():
            (bench.scratch / "saved").unlink(missing_ok=True)
            runs[title].append(bench.run(command))
    for title, all_runs in runs.items():
        show(title, all_runs)


def plot(name: str, settings: str, curves: dict[str, list[tuple[float, float]]]) -> None:
    script = "set terminal svg size 640,360 font 'sans-serif,13' background 'white'\n"
    script += f"set border 3\nset tics nomirror out\nset grid\nset logscale x\n{settings}\nplot "
    script += ", ".join(f"'-' with linespoints pointtype 7 title '{title}'" for title in curves)
    for points in curves.values():
        script += "".join(f"\n{x} {y}" for x, y in points) + "\ne"
    drawn = subprocess.run(["gnuplot"], input=script.encode(), stdout=subprocess.PIPE, check=True)
    (ROOT / "docs" / "figures" / f"{name}.svg").write_bytes(drawn.stdout)


def large(bench: Bench) -> None:
    """Also remakes the two plots of docs/solver.md."""
    bench.run("wend-tables build --size 5")
    by_size: dict[str, list[tuple[float, float]]] = {
        "instant": [],
        "anytime": [],
        "lower bound": [],
    }
    for side, seconds in DEFAULT_SECONDS.items():
        boards = bench.deal(side, max(20 // seconds, 2))
        instant = bench.run(f"wend-solve {boards} --strategy instant --json")
        run = bench.run(f"wend-solve {boards} --json")
        means = instant.mean("length"), run.mean("length"), run.mean("lower_bound")
        for points, mean in zip(by_size.values(), means):
            points.append((side, mean / side**3))
        print(
            f"{side}x{side}, {len(run.answers)} boards: instant {means[0]:.1f} in"
            f" {instant.mean('seconds'):.4f} s, anytime {means[1]:.1f} in {run.mean('seconds'):.2f} s,"
            f" bound {means[2]:.1f}, {run.mebibytes:.0f} MiB",
            flush=True,
        )
    axes = (
        "set xlabel 'side, N'\nset ylabel 'moves / N^3'\nset xrange [4.5:110]\nset yrange [0:3.5]"
    )
    plot("large-by-size", axes + "\nset xtics (5, 7, 10, 20, 50, 100)\nset key horizontal", by_size)

    by_time: dict[str, list[tuple[float, float]]] = {}
    for side in (10, 30, 100):
        boards = bench.deal(side, 1)
        for limit in (0.03, 0.1, 0.3, 1, 3, 10):
            run = bench.run(f"wend-solve {boards} --time-limit {limit} --json")
            if run.answers[0]["length"]:
                ratio = run.mean("length") / run.mean("lower_bound")
                by_time.setdefault(f"{side}x{side}", []).append((limit, ratio))
            print(f"{side}x{side} within {limit} s: {run.mean('seconds'):.3f} s", flush=True)
    by_time["lower bound"] = [(0.03, 1), (10, 1)]
    axes = "set xlabel 'time limit, s'\nset ylabel 'moves / lower bound'\nset yrange [0:4.5]"
    plot("large-by-time", axes + "\nset xrange [0.025:12]", by_time)


def awkward(bench: Bench) -> None:
    """Jumbled boards that are merely given, and narrow ones."""
    for side, moves in ((20, 400), (30, 2000), (60, 800), (100, 5000)):
        bench.run(f"wend-jumble --size {side} --jumble {moves} --count 3 --seed 7", "boards")
        ratio = bench.run("wend-solve boards --time-limit 5 --json").mean("length") / moves
        print(f"{side}x{side} jumbled {moves} moves: {ratio:.2f} of the jumble", flush=True)
    for size in ("2x40", "35x3"):
        bench.run(f"wend-jumble --size {size} --count 3 --seed 7", "boards")
        instant = bench.run("wend-solve boards --strategy instant --json").mean("length")
        ratio = bench.run("wend-solve boards --time-limit 1 --json").mean("length") / instant
        print(f"{size}: {ratio:.2f} of instant's {instant:.0f} moves", flush=True)


def boards_of(bench: Bench, name: str) -> list[str]:
    lines = (bench.data / name).read_text().splitlines(keepends=True)
    return [line for line in lines if line.strip() and not line.startswith("#")]


def published(bench: Bench) -> None:
    bench.run("wend-tables build --size 5")
    sets = {"korf-felner50.txt": (50, f"{FIRST} --time-limit 1")}
    sets |= {f"deepcubea/{side}x{side}.txt": (12, "--time-limit 5") for side in (5, 6, 7)}
    for name, (count, options) in sets.items():
        (bench.scratch / "boards").write_text("".join(boards_of(bench, name)[:count]))
        run = bench.solve(str(bench.scratch / "boards"), options)
        print(f"{name}: mean {run.mean('length'):.2f}, {run.mebibytes:.0f} MiB", flush=True)


def hour(bench: Bench) -> None:
    """Proves Korf and Felner's boards for an hour, easiest first, and replays each solution."""
    boards = boards_of(bench, "korf-felner50.txt")
    boards.sort(key=lambda line: int(re.findall(r"published-nodes=(\d+)", line)[0]))
    (bench.scratch / "boards").write_text("".join(boards))
    options = f"{FIRST} --optimal --checkpoint saved"
    run = bench.solve(str(bench.scratch / "boards"), options, "timeout 3600 wend-solve")
    for line, answer in zip(boards, run.answers):
        (bench.scratch / "board").write_text(line)
        if not bench.run(f"wend-showme board {answer['moves']} {FIRST} --json").answers[0]["is_goal"]:
            raise SystemExit(f"{answer} does not solve {line}")
        found = [f"{key}={answer[key]}" for key in ("length", "lower_bound", "generated", "seconds")]
        print(line.partition("# ")[2].strip(), *found)
    show("an hour of korf-felner50", [run])


def main() -> None:
    every = (fifteen, twenty_four, memory, reading, checkpoints, large, awkward, published, hour)
    sections = {section.__name__: section for section in every}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--bin", default="build/bin")
    parser.add_argument("--data", default=os.environ.get("WEND_DATA_DIR", "."))
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(sections)}; default: all")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"no section {unknown.pop()}")
    with tempfile.TemporaryDirectory(prefix="wend-bench-") as scratch:
        bench = Bench(arguments.bin, arguments.data, scratch)
        for name in arguments.sections or sections:
            sections[name](bench)


if __name__ == "__main__":
    main()
