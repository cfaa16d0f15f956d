"""Writes the page's tables and figures."""

import math
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Z = 1.96  # Every interval is at 95%.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#555555"]


def number(value: float, like: float = 0) -> str:
    """With as many digits as an error of size `like` leaves meaningful."""
    if not like:
        return f"{value:,.0f}" if value == round(value) else f"{value:,.1f}"
    digits = 1 - math.floor(math.log10(like))
    return f"{round(value, digits):,.{max(digits, 0)}f}"


def power(value: float) -> str:
    mantissa, exponent = f"{value:.1e}".split("e")
    return f"{mantissa} × 10<sup>{int(exponent)}</sup>"


def duration(seconds: float) -> str:
    units = [(365.25 * 86400, "years"), (86400, "days"), (1, "s"), (1e-3, "ms"), (1e-6, "µs")]
    size, unit = next((pair for pair in units if seconds >= pair[0]), units[-1])
    value = seconds / size
    return f"{power(value) if value > 1e6 else number(value, like=value)} {unit}"


@dataclass
class Estimate:
    value: float
    low: float
    high: float

    @staticmethod
    def mean(value: float, standard_error: float) -> "Estimate":
        return Estimate(value, value - Z * standard_error, value + Z * standard_error)

    @staticmethod
    def percent(count: int, trials: int) -> "Estimate":
        """Wilson's interval, which holds near 0 and 100 too."""
        centre = count + Z * Z / 2
        reach = Z * math.sqrt(count * (trials - count) / trials + Z * Z / 4)
        low, high = ((centre + side * reach) / (trials + Z * Z) for side in (-1, 1))
        return Estimate(100 * count / trials, max(100 * low, 0), 100 * high)

    def __str__(self) -> str:
        error = (self.high - self.low) / 2
        if error == 0:
            return number(self.value)
        return f"{number(self.value, error)} ± {number(error, error)}"

    def as_percent(self) -> str:
        error = (self.high - self.low) / 2
        value, low, high = (number(x, error * 3) for x in (self.value, self.low, self.high))
        return f"{value}% ({low}–{high})"


@dataclass
class Curve:
    """Points (x, Estimate) get error bars; points (x, number) are drawn as `style` says."""

    title: str
    points: Sequence[tuple[float, Estimate | float]]
    colour: int = 0
    style: str = "lines dashtype 2"

    def data(self) -> str:
        def spread(y: Estimate | float) -> str:
            return f"{y.value} {y.low} {y.high}" if isinstance(y, Estimate) else str(y)

        return "".join(f"{x} {spread(y)}\n" for x, y in self.points) + "e\n"

    def clause(self) -> str:
        measured = isinstance(self.points[0][1], Estimate)
        style = "yerrorlines pointtype 7 pointsize 0.5" if measured else self.style
        return f"'-' with {style} linewidth 1.5 linecolor '{COLOURS[self.colour]}' title '{self.title}'"


def panel(
    title: str, x_label: str, y_label: str, curves: Sequence[Curve], settings: str = ""
) -> str:
    """The gnuplot commands for one plot."""
    return (
        "reset\nset border 3\nset tics nomirror out\nset grid linecolor '#dddddd' dashtype solid\n"
        "set key samplen 2\nset bars 0.5\n"
        f"set title '{title}'\nset xlabel '{x_label}'\nset ylabel '{y_label}'\n{settings}\n"
        f"plot {', '.join(curve.clause() for curve in curves)}\n"
        + "".join(curve.data() for curve in curves)
    )


class Page:
    def __init__(self, path: Path) -> None:
        self.path = Path(path)

    def replace(self, name: str, text: str) -> None:
        """Puts the text between `<!-- name -->` and the next `<!-- end -->`."""
        before, mark, rest = self.path.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
        _, end, after = rest.partition("<!-- end -->")
        if not end:
            raise SystemExit(f"{self.path} has no place for '{name}'")
        self.path.write_text(f"{before}{mark}\n{text}\n\n{end}{after}", encoding="utf-8")

    def table(
        self,
        name: str,
        header: Sequence[str],
        rows: Sequence[Sequence[object]],
        text_columns: int = 1,
    ) -> None:
        rule = ["---" if column < text_columns else "--:" for column in range(len(header))]

        def cell(value: object) -> str:
            return f"{value:,}" if isinstance(value, int) else str(value)

        lines = ["| " + " | ".join(map(cell, row)) + " |" for row in [header, rule, *rows]]
        self.replace(name, "\n".join(lines))

    def figure(self, name: str, *panels: str, height: int = 360) -> None:
        path = self.path.parent / "figures" / f"{name}.svg"
        path.parent.mkdir(exist_ok=True)
        script = (
            f"set terminal svg size 880,{height} font 'sans-serif,13' background 'white'\n"
            f"set multiplot layout 1,{len(panels)}\n{''.join(panels)}unset multiplot\n"
        )
        drawn = subprocess.run(
            ["gnuplot"], input=script.encode(), stdout=subprocess.PIPE, check=True
        )
        path.write_bytes(drawn.stdout)
