"""Sections 4 and 5: the length of the tabu list, and getting stuck."""

import math
from collections.abc import Callable

from distance import mean_steps
from page import Curve, Estimate, Page, number, panel
from programs import SEED, Json, Programs, grid, play, sample


def milliseconds(walks: Json) -> Estimate:
    """A walk's processor time. Its error is that of the steps."""
    scale = 1000 * walks["cpu_seconds"] / walks["total_steps"]
    return Estimate.mean(walks["mean_steps"] * scale, walks["mean_steps_se"] * scale)


def lengths(programs: Programs, page: Page) -> None:
    tabus = (0, 1, 10, 11, 100, 1000, 10_000, 30_000, 100_000, 200_000)
    studies = [programs.walks(sample(3), tabu=tabu, trials=1000) for tabu in tabus]
    page.table(
        "tabu",
        ["Tabu", "Cut off", "Mean steps", "Median", "Mean time, ms", "Times stuck, a walk"],
        [
            [
                walks["tabu"],
                walks["out_of_steps"],
                mean_steps(walks),
                round(walks["median_steps"]),
                milliseconds(walks),
                round(walks["times_stuck"] / walks["trials"]),
            ]
            for walks in studies
        ],
        0,
    )

    # A logarithmic axis has no place for 0, so it stands where 0.1 would.
    axis = (
        "set logscale x\nset xrange [0.06:400000]\nset yrange [0:*]\nunset mxtics\n"
        "set xtics ('0' 0.1, 1, 10, 100, '1k' 1e3, '10k' 1e4, '100k' 1e5)\n"
    )

    def curve(measure: Callable[[Json], Estimate]) -> list[Curve]:
        return [Curve("", [(walks["tabu"] or 0.1, measure(walks)) for walks in studies])]

    page.figure(
        "walk-tabu",
        panel(
            "Steps",
            "tabu length",
            "mean steps to the goal",
            curve(mean_steps),
            axis + "set format y '%.0s%c'",
        ),
        panel("Time", "tabu length", "mean processor time, ms", curve(milliseconds), axis),
    )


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
    rows: list[list[object]] = []
    for tabu in (11, 1000):
        for remedy in ("stop", "forget", "backtrack", "restart"):
            walks = programs.walks(
                sample(3), tabu=tabu, on_stuck=remedy, trials=1000 if remedy == "stop" else 500
            )
            finished = walks["solved"] == walks["trials"]
            rows.append(
                [
                    f"`{remedy}`",
                    tabu,
                    walks["trials"],
                    walks["solved"],
                    walks["stuck"],
                    walks["out_of_steps"],
                    mean_steps(walks) if finished else "",
                    number(round(walks["times_stuck"] / walks["trials"], 1)),
                ]
            )
    page.table(
        "remedies",
        [
            "Remedy",
            "Tabu",
            "Walks",
            "Solved",
            "Ended stuck",
            "Cut off",
            "Mean steps",
            "Times stuck, a walk",
        ],
        rows,
    )
