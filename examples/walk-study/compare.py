"""Section 6: the same boards under each strategy."""

import statistics

from page import Page, duration
from programs import Json, Programs, grid, sample

STRATEGIES = {
    "Breadth-first tree": dict(strategy="bfs-tree"),
    "Breadth-first": dict(strategy="bfs"),
    "Bidirectional": dict(strategy="bidirectional"),
    "A\\*, Manhattan": dict(strategy="astar", heuristic="manhattan"),
    "IDA\\*, Manhattan": dict(strategy="idastar", heuristic="manhattan"),
    "IDA\\*, linear conflict": dict(strategy="idastar", heuristic="linear-conflict"),
    "IDA\\*, pattern tables": dict(strategy="idastar", heuristic="tables", tables="small"),
}


def searched(programs: Programs, board: str, options: dict[str, str]) -> list[object]:
    def solve() -> Json:
        return programs.solve(board, threads=1, memory_limit="512M", **options)

    first = solve()
    if first["status"] != "solved":
        return [f"out of memory at {first['expanded']:,}", duration(first["seconds"])]
    return [first["expanded"], duration(statistics.median(solve()["seconds"] for _ in range(5)))]


def walked(programs: Programs, board: str, trials: int) -> list[object]:
    walks = programs.walks(board, trials=trials, max_steps=10**7)
    seconds = duration(walks["cpu_seconds"] / trials)
    if walks["solved"] == trials:
        return [round(walks["mean_steps"]), seconds]
    return [f"{walks['out_of_steps']} of {trials} cut off", seconds]


def tree_size(board: str, levels: int, skips_move_back: bool) -> int:
    """How many boards are within so many moves of this one, repeats included."""
    rows = grid(board)
    blank = next((y, row.index(0)) for y, row in enumerate(rows) if 0 in row)
    paths, total = {((-1, -1), blank): 1}, 1
    for _ in range(levels):
        longer: dict[tuple[tuple[int, int], tuple[int, int]], int] = {}
        for (before, (y, x)), count in paths.items():
            for v, u in [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]:
                if (
                    0 <= v < len(rows)
                    and 0 <= u < len(rows[0])
                    and not (skips_move_back and (v, u) == before)
                ):
                    longer[(y, x), (v, u)] = longer.get(((y, x), (v, u)), 0) + count
        paths = longer
        total += sum(paths.values())
    return total


def strategies(programs: Programs, page: Page) -> None:
    along = programs.by_distance(sample(4))
    boards = {
        "8-puzzle, 21 moves": sample(3),
        "15-puzzle, 18 moves": along[18],
        f"15-puzzle, {len(along) - 1} moves": sample(4),
    }
    header = ["Strategy", *(title for board in boards for title in (board, "Time"))]
    rows: list[list[object]] = [["Random walk, tabu 1"]]
    for board, trials in zip(boards.values(), (1000, 10, 10)):
        rows[0] += walked(programs, board, trials)
    for title, options in STRATEGIES.items():
        cells = [cell for board in boards.values() for cell in searched(programs, board, options)]
        rows.append([title, *cells])
    page.table("faster", header, rows)

    page.table(
        "move-back",
        ["Levels", "With the move back", "Without it"],
        [
            [levels, *(tree_size(sample(3), levels, skips) for skips in (False, True))]
            for levels in (5, 10, 15, 20)
        ],
        0,
    )
