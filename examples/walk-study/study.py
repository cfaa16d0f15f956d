"""Runs the experiments of docs/random-walk.md, and rewrites its tables and figures."""

import argparse
import sys
import time

import compare
import distance
import tabu
from page import Page
from programs import ROOT, Programs

SECTIONS = {
    "samples": distance.samples,
    "distance": distance.small_boards,
    "large": distance.large_boards,
    "states": distance.states,
    "tabu": tabu.lengths,
    "tabu-small": tabu.smaller_boards,
    "stuck": tabu.getting_stuck,
    "remedies": tabu.remedies,
    "faster": compare.strategies,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", required=True, help="the folder of wend's programs")
    parser.add_argument("--page", default=ROOT / "docs" / "random-walk.md")
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; default: all")
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"no section '{name}'; the sections are {', '.join(SECTIONS)}")

    programs, page = Programs(arguments.bin), Page(arguments.page)
    for name in arguments.sections or SECTIONS:
        print(f"{name}...", end="", file=sys.stderr, flush=True)
        began = time.monotonic()
        SECTIONS[name](programs, page)
        print(f" {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(f"wrote {page.path} and its figures", file=sys.stderr)


if __name__ == "__main__":
    main()
