"""Sections 1 to 3: the samples, the walk by its distance from the goal, and the state spaces."""

from collections.abc import Iterable, Iterator

from page import Curve, Estimate, Page, duration, number, panel, power
from programs import SEED, Json, Programs, grid, sample

SIDES = (2, 3, 4, 5)
TABU_NAMES = {0: "no tabu", 1: "tabu 1"}
FARTHEST_3X3 = "8 6 7/2 5 4/3 0 1"


def name(side: int) -> str:
    return f"{side * side - 1}-puzzle"


def mean_steps(summary: Json) -> Estimate:
    """Refuses a mean from which unfinished walks are missing."""
    if summary["solved"] != summary["trials"]:
        raise SystemExit(f"not every walk finished: {summary}")
    return Estimate.mean(summary["mean_steps"], summary["mean_steps_se"])


def ladder(programs: Programs, side: int) -> list[str]:
    """Boards of this side; the one at index d is d moves from the goal."""
    far = {2: "0 3/2 1", 3: FARTHEST_3X3, 4: sample(4)}.get(side)
    return programs.by_distance(far or programs.jumble(side, moves=24))


def samples(programs: Programs, page: Page) -> None:
    rows: list[list[object]] = []
    for side in SIDES:
        file = f"examples/boards/{name(side)}.txt"
        shortest = len(programs.by_distance(sample(side))) - 1 if side < 5 else "not proved"
        start = programs.rows("wend-walk", sample(side), drift=True, max_steps=0, seed=SEED)[0]
        board = "/".join(" ".join(str(tile or -1) for tile in row) for row in grid(sample(side)))
        rows.append(
            [f"[{name(side)}.txt](../{file})", f"`{board}`", round(start["distance"]), shortest]
        )
    page.table("samples", ["File", "Board", "Manhattan distance", "Shortest solution"], rows, 2)


def small_boards(programs: Programs, page: Page) -> None:
    rows: list[list[object]] = []
    for side, tabu, trials in [(2, 0, 10_000), (2, 1, 10_000), (3, 0, 1000), (3, 1, 1000)]:
        walks = programs.walks(sample(side), tabu=tabu, trials=trials)
        rows.append(
            [
                name(side),
                tabu,
                trials,
                walks["out_of_steps"],
                mean_steps(walks),
                number(walks["median_steps"]),
            ]
        )
    page.table("from-samples", ["Sample", "Tabu", "Walks", "Cut off", "Mean steps", "Median"], rows)

    def curves(side: int, distances: Iterable[int], trials: int) -> Iterator[Curve]:
        boards = ladder(programs, side)
        for tabu, title in TABU_NAMES.items():
            walks = [programs.walks(boards[d], seed=d, tabu=tabu, trials=trials) for d in distances]
            yield Curve(title, list(zip(distances, map(mean_steps, walks))), tabu)

    theory = Curve("d(12 - d)", [(d / 10, d / 10 * (12 - d / 10)) for d in range(61)], 4)
    axes = "moves from the goal, d", "mean steps to the goal"
    page.figure(
        "walk-by-distance",
        panel(
            "3-puzzle",
            *axes,
            [*curves(2, range(1, 7), 10_000), theory],
            "set xrange [0:6.3]\nset yrange [0:45]\nset key left",
        ),
        panel(
            "8-puzzle",
            *axes,
            list(curves(3, (1, 2, 3, 5, 8, 12, 18, 24, 31), 300)),
            "set xrange [0:32]\nset yrange [0:*]\nset format y '%.0s%c'\nset key bottom",
        ),
    )


def large_boards(programs: Programs, page: Page) -> None:
    ladders = {side: ladder(programs, side) for side in (3, 4, 5)}
    lucky_walks(programs, page, ladders)
    drift(programs, page, ladders)
    time_needed(programs, page)


def lucky_walks(programs: Programs, page: Page, ladders: dict[int, list[str]]) -> None:
    rows: list[list[object]] = []
    for d in (1, 2, 4, 6, 8, 10, 12, 16):
        rows.append([d])
        for side in (3, 4, 5):
            walks = programs.walks(ladders[side][d], seed=d, trials=10_000, max_steps=1000)
            rows[-1].append(Estimate.percent(walks["solved"], walks["trials"]).as_percent())
    page.table("lucky", ["Moves from the goal", *map(name, (3, 4, 5))], rows, 0)


def drift(programs: Programs, page: Page, ladders: dict[int, list[str]]) -> None:
    panels = []
    for side in (4, 5):
        curves: list[Curve] = []
        for title, board in [
            ("from 16 moves away", ladders[side][16]),
            ("from the sample", sample(side)),
        ]:
            rows = programs.rows(
                "wend-walk", board, seed=SEED, drift=True, trials=200, max_steps=2**16
            )
            if rows[-1]["walks"] != 200:
                raise SystemExit("a walk finished, so the drift would leave it out")
            points = [
                (row["step"], Estimate.mean(row["distance"], row["distance_se"]))
                for row in rows[1:]
            ]
            curves.append(Curve(title, points, len(curves)))
        # Each tile is as likely to be in one cell as in another.
        cells = [divmod(cell, side) for cell in range(side * side)]
        typical = sum(abs(y - v) + abs(x - u) for y, x in cells[:-1] for v, u in cells) / len(cells)
        curves.append(Curve("a random board", [(1, typical), (2**16, typical)], 4))
        panels.append(
            panel(
                name(side),
                "steps",
                "mean Manhattan distance",
                curves,
                "set logscale x\nset xrange [0.8:90000]\nset yrange [0:*]\nset key bottom",
            )
        )
    page.figure("walk-drift", *panels)


def time_needed(programs: Programs, page: Page) -> None:
    rows: list[list[object]] = []
    for width, height, trials in [
        (3, 2, 10_000),
        (4, 2, 2000),
        (3, 3, 500),
        (5, 2, 100),
        (4, 4, 20),
        (5, 5, 20),
    ]:
        size, cells = f"{width}x{height}", width * height
        edges = programs.states(size) * (2 * cells - width - height) // cells
        board = sample(width) if width == height else programs.jumble(size)
        finishes = cells < 16
        walks = programs.walks(
            board, seed=2, trials=trials, max_steps=10**8 if finishes else 10**7
        )
        rows.append(
            [
                size,
                edges if finishes else power(edges),
                trials,
                walks["out_of_steps"],
                mean_steps(walks) if walks["solved"] else "none finished",
                duration(edges * walks["cpu_seconds"] / walks["total_steps"]),
            ]
        )
    page.table(
        "time-needed",
        ["Size", "Edges", "Walks", "Cut off", "Mean steps", "Time for one walk"],
        rows,
    )


def states(programs: Programs, page: Page) -> None:
    layers = {side: programs.rows("wend-walk", size=side, layers=True) for side in (2, 3)}
    rows: list[list[object]] = [
        [name(side), programs.states(side), layers[side][-1]["total"] if side in layers else ""]
        for side in SIDES
    ]
    page.table("states", ["Puzzle", "States", "Counted by search"], rows)

    counts = {side: [row["states"] for row in layers[side]] for side in layers}
    page.table(
        "layers",
        ["Puzzle", "Distances", "States at each"],
        [
            [name(side), f"{first} to {first + len(part) - 1}", "; ".join(f"{n:,}" for n in part)]
            for side in counts
            for first in range(0, len(counts[side]), 8)
            for part in [counts[side][first : first + 8]]
        ],
        3,
    )
    bars = (
        "set style fill solid 0.7 noborder\nset boxwidth 0.8\nset yrange [0:*]\nset xrange [-1:32]"
    )
    page.figure(
        "walk-layers",
        panel(
            name(3),
            "moves from the goal",
            "states",
            [Curve("", list(enumerate(counts[3])), style="boxes")],
            bars,
        ),
        height=280,
    )
