"""Sections 4 and 5: the length of the tabu list, and getting stuck."""

import math
from collections.abc import Callable, Sequence

from distance import ladder, mean_steps, name
from page import Curve, Estimate, Page, panel
from programs import SEED, Json, Programs, grid, play, sample

REMEDIES = ("forget", "backtrack", "restart")
BOARD_3X2 = "4 5 0/1 2 3"  # The farthest from the goal, at 21 moves.


def milliseconds(walks: Json) -> Estimate:
    """A walk's processor time. Its error is that of the steps."""
    scale = 1000 * walks["cpu_seconds"] / walks["total_steps"]
    return Estimate.mean(walks["mean_steps"] * scale, walks["mean_steps_se"] * scale)


def remedy_name(remedy: str) -> str:
    return f"`{remedy}`"


def crossed(programs: Programs, board: str, tabus: Sequence[int], trials: int) -> list[list[Json]]:
    """For each length, a study for each of REMEDIES and then for `stop`."""
    rows = []
    for tabu in tabus:
        first = programs.walks(board, tabu=tabu, trials=trials, on_stuck=REMEDIES[0])
        # If no walk was ever stuck, every remedy takes these very walks.
        others = [
            programs.walks(board, tabu=tabu, trials=trials, on_stuck=remedy)
            if first["times_stuck"]
            else first
            for remedy in [*REMEDIES[1:], "stop"]
        ]
        rows.append([first, *others])
    return rows


def steps_table(page: Page, place: str, studies: list[list[Json]]) -> None:
    page.table(
        place,
        ["Tabu", *map(remedy_name, REMEDIES), "Solved with `stop`"],
        [
            [stop["tabu"], *map(mean_steps, others), f"{100 * stop['solved'] / stop['trials']:.1f}%"]
            for *others, stop in studies
        ],
        0,
    )


def lengths(programs: Programs, page: Page) -> None:
    tabus = (0, 1, 10, 11, 100, 1000, 10_000, 100_000, 1_000_000)
    studies = crossed(programs, sample(3), tabus, 500)
    steps_table(page, "tabu", studies)
    page.table(
        "tabu-time",
        ["Tabu", *(f"{remedy_name(remedy)}, ms" for remedy in REMEDIES)],
        [[row[0]["tabu"], *map(milliseconds, row[:-1])] for row in studies],
        0,
    )

    # A logarithmic axis has no place for 0, so it stands where 0.1 would.
    axis = (
        "set logscale x\nset xrange [0.06:2e6]\nset yrange [0:*]\nunset mxtics\n"
        "set xtics ('0' 0.1, 1, 10, 100, '1k' 1e3, '10k' 1e4, '100k' 1e5, '1M' 1e6)\n"
        "set key top center\n"
    )

    def curves(measure: Callable[[Json], Estimate]) -> list[Curve]:
        return [
            Curve(remedy, [(row[i]["tabu"] or 0.1, measure(row[i])) for row in studies], i)
            for i, remedy in enumerate(REMEDIES)
        ]

    page.figure(
        "walk-tabu",
        panel(
            "Steps",
            "tabu length",
            "mean steps to the goal",
            curves(mean_steps),
            axis + "set format y '%.0s%c'",
        ),
        panel("Time", "tabu length", "mean processor time, ms", curves(milliseconds), axis),
    )


def smaller_boards(programs: Programs, page: Page) -> None:
    steps_table(page, "tabu-2x2", crossed(programs, sample(2), (0, 1, 10, 11, 1000), 10_000))
    tabus = (0, 1, 10, 11, 30, 100, 300, 1000, 1_000_000)
    steps_table(page, "tabu-3x2", crossed(programs, BOARD_3X2, tabus, 10_000))


def getting_stuck(programs: Programs, page: Page) -> None:
    dead_end(programs, page)
    starts = {
        "3x2": programs.jumble("3x2"),
        "3x3": sample(3),
        "4x4": sample(4),
        "5x5": sample(5),
        "10x10": programs.jumble(10),
    }
    rows: list[list[object]] = []
    for tabu in (10, 11, 12, 20, 100, 1000, 10_000):
        rows.append([tabu])
        for board in starts.values():
            walks = programs.walks(board, tabu=tabu, on_stuck="stop", trials=400, max_steps=100_000)
            # Steps over events counts the walks that were solved or cut off too.
            stuck, steps = walks["stuck"], walks["total_steps"]
            rate = Estimate.mean(steps / stuck, steps / stuck / math.sqrt(stuck)) if stuck else None
            rows[-1].append(f"{rate} ({stuck})" if stuck >= 10 else f"({stuck})")
    page.table("stuck", ["Tabu", *starts], rows, 0)


def dead_end(programs: Programs, page: Page) -> None:
    """Draws the last 12 boards of a stuck walk."""
    options: Json = dict(tabu=11, on_stuck="stop", seed=SEED)
    said = programs.text("wend-walk", sample(3), **options)
    page.replace("dead-end", "```\n" + said.strip() + "\n```")

    moves = programs.walks(sample(3), moves=True, **options)["moves"]
    boards = [grid(play(sample(3), moves[: len(moves) - age])) for age in range(11, -1, -1)]
    script = "unset border\nunset tics\nunset key\nset margins 0,0,0,0\nset size ratio -1\n"
    for index, board in enumerate(boards):
        left, top, age = index % 6 * 3.7, index // 6 * -4.2, 11 - index
        caption = {0: "stuck", 1: "1 step before"}.get(age, f"{age} steps before")
        script += f"set label '{caption}' at {left + 1.5},{top + 0.35} center\n"
        for y, row in enumerate(board):
            for x, tile in enumerate(row):
                moving = any(other[y][x] != tile for other in boards)
                colour = "#ffffff" if tile == 0 else "#ffd646" if moving else "#dde1ea"
                edge = "#d55e00" if age in (0, 1, 11) else "#8b93a7"
                script += (
                    f"set object rectangle from {left + x},{top - y} rto 1,-1 "
                    f"fillcolor '{colour}' fillstyle solid border linecolor '{edge}'\n"
                    f"set label '{tile or ''}' at {left + x + 0.5},{top - y - 0.5} center font ',17' front\n"
                )
    page.figure("walk-stuck", script + "plot [-0.3:21.8][-7.5:0.9] -99\n", height=340)


def remedies(programs: Programs, page: Page) -> None:
    longest_walks(programs, page)
    near_the_goal(programs, page)


def longest_walks(programs: Programs, page: Page) -> None:
    rows: list[list[object]] = []
    for size, board, trials in [("3x2", BOARD_3X2, 10_000), ("3x3", sample(3), 200)]:
        rows.append([size, trials])
        for remedy in REMEDIES:
            options: Json = dict(tabu=1_000_000, on_stuck=remedy, trials=trials, seed=SEED)
            walks = programs.rows("wend-walk", board, each=True, **options)
            rows[-1].append(max(walk["steps"] for walk in walks))
        rows[-1].append(2 * programs.states(size))
    header = ["Size", "Walks", *map(remedy_name, REMEDIES), "Twice the states"]
    page.table("longest", header, rows)


def near_the_goal(programs: Programs, page: Page) -> None:
    rows: list[list[object]] = []
    for side, distance in [(3, 4), (4, 2), (5, 2)]:
        board = ladder(programs, side)[distance]
        rows.append([name(side), distance])
        for remedy in REMEDIES:
            walks = programs.walks(board, tabu=11, on_stuck=remedy, trials=50, max_steps=2 * 10**6)
            cut_off = walks["out_of_steps"]
            rows[-1].append(f"{cut_off} of 50 cut off" if cut_off else mean_steps(walks))
    page.table("near", ["Puzzle", "Moves from the goal", *map(remedy_name, REMEDIES)], rows)
