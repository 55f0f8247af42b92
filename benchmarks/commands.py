#!/usr/bin/env python3
"""Times every command on a small input, and on one ten times the usual size.

Prints a Markdown table of processor time and peak memory. Builds Quayside first.
"""

import argparse
import csv
import json
import shutil
import tempfile
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from timing import ROOT, measure, parse_and_build


@dataclass
class Size:
    """How large each kind of input is."""

    name: str
    hours: int
    grid: int
    trucks: int
    berths: int
    days: int
    # Of the seeds, commands, frames, weeks of flow and copies of the suite.
    factor: int


# The usual inputs are a day of the harbour, a grid of 14 by 14 with 2,000 trucks, and a day of one berth.
SIZES = [
    Size("small", hours=24, grid=14, trucks=2_000, berths=1, days=1, factor=1),
    Size("ten times", hours=240, grid=44, trucks=20_000, berths=5, days=2, factor=10),
]


def commands(size: Size) -> list[tuple[str, str, int]]:
    """Each row's name, its arguments and its exit status."""
    harbour, factor = f"harbour.json --for {size.hours}h", size.factor
    arms = " ".join(f"--{side} BBFF" for side in ["south", "west", "north", "east"] * factor)
    return [
        ("new grid", f"new grid --size {size.grid} --trucks {size.trucks} -o out.json", 0),
        ("new terminal", f"new terminal --size {size.berths} -o out.json", 0),
        ("check grid", "check grid.json", 0),
        ("check terminal", "check terminal.json", 0),
        ("run grid, 15 min", "run grid.json --for 15m", 0),
        ("run terminal", f"run terminal.json --for {size.days}d", 0),
        ("run harbour", f"run {harbour}", 0),
        ("run --record", f"run {harbour} --record out.replay", 0),
        ("run --audit", f"run {harbour} --audit", 0),
        ("run --metrics", f"run {harbour} --metrics out.csv", 0),
        ("run --moves", f"run {harbour} --moves out.csv", 0),
        ("run --trace", f"run {harbour} --trace out.csv", 0),
        ("verify", "verify first.replay", 0),
        ("verify a suite", "verify suite", 0),
        ("accept", "accept first.replay", 0),
        ("rebase", "rebase first.replay --level harbour.json", 0),
        ("diff", "diff first.replay second.replay", 1),
        ("show", "show first.replay", 0),
        ("pack", "pack failing.json -o out.replay", 1),
        ("shrink", "shrink failing.replay -o out.replay", 0),
        ("compare", f"compare harbour.json harbour.json --seeds {10 * factor} --plot out.png", 0),
        ("plot", "plot first.replay second.replay -o out.png", 0),
        ("render grid", "render grid.json -o out.png", 0),
        ("render terminal", "render terminal.json -o out.png", 0),
        ("render GIF", f"render first.replay --for {factor}m --frames {20 * factor} -o out.gif", 0),
        ("lanes", f"lanes {arms}", 0),
        ("import", "import conflowgen flow --into terminal.json -o out.json", 0),
        ("export", "export sumo grid.json --for 15m -o sumo", 0),
        ("schema", "schema", 0),
    ]


def prepare(quayside: Path, size: Size, folder: Path) -> None:
    def run(arguments: str, status: int = 0) -> str:
        return measure(quayside, arguments, folder, status).output

    run("new harbour -o harbour.json")
    run(f"new grid --size {size.grid} --trucks {size.trucks} -o grid.json")
    run(f"new terminal --size {size.berths} -o terminal.json")
    for seed, name in enumerate(["first", "second"], 1):
        run(f"run harbour.json --for {size.hours}h --seed {seed} --record {name}.replay")
    (folder / "failing.json").write_text(failing_source(run("show first.replay"), 200 * size.factor))
    run("pack failing.json -o failing.replay", 1)
    for copy in range(size.factor):
        shutil.copytree(ROOT / "replays", folder / f"suite/{copy}")
    repeat_flow(ROOT / "tests/data/conflowgen-week", folder / "flow", size.factor)


def failing_source(shown: str, count: int) -> str:
    """Six hours in which ponds are dug far away, and half way through every crane is halted."""
    source = json.loads(shown)
    pond = {"kind": "water", "length": 4, "width": 4, "heading": "east"}
    ponds = [{"edit": {"objects": {f"pond {n}": pond | {"at": [5000 + 10 * n, 5000]}}}} for n in range(count)]
    paths = {name: path for name, path in source["level"]["objects"].items() if path["kind"] == "crane_path"}
    halts = [{"halt_crane": [name, crane]} for name, path in paths.items() for crane in range(path.get("cranes", 1))]
    source["commands"] = [{"at": f"{n * 6 * 3600 // count}s", "command": dig} for n, dig in enumerate(ponds)]
    source["commands"] += [{"at": "3h", "command": halt} for halt in halts]
    return json.dumps(source | {"length": "6h", "expectations": ["waiting_visitors <= 3"]})


def repeat_flow(week: Path, folder: Path, times: int) -> None:
    """Writes a ConFlowGen export so many times over, each a week after the last and with ids of its own."""

    def moved(column: str, value: str, turn: int) -> str:
        if value and (column == "id" or column.endswith(("_by_vehicle", "_by_truck"))):
            return str(int(value) + 1_000_000 * turn)
        if value and column.startswith("realized_"):
            return str(datetime.fromisoformat(value) + timedelta(weeks=turn))
        return value

    folder.mkdir()
    for table in week.glob("*.csv"):
        heading, *rows = csv.reader(table.read_text().splitlines())
        copies = [
            [moved(column, value, turn) for column, value in zip(heading, row, strict=True)]
            for turn in range(times)
            for row in rows
        ]
        with (folder / table.name).open("w", newline="") as file:
            csv.writer(file).writerows([heading, *copies])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="time only the rows whose names contain this")
    arguments, quayside = parse_and_build(parser)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, size.name) for size in SIZES]
        for size, folder in zip(SIZES, folders, strict=True):
            folder.mkdir()
            prepare(quayside, size, folder)
        print("| Command |", *(f"{size.name}: CPU s | wall s | MB |" for size in SIZES))
        print("|---|" + "--:|" * 3 * len(SIZES))
        for row in zip(*map(commands, SIZES), strict=True):
            name = row[0][0]
            if arguments.only in name:
                runs = zip(row, folders, strict=True)
                costs = [measure(quayside, line, folder, status) for (_, line, status), folder in runs]
                cells = (f"{cost.cpu_seconds:.3f} | {cost.wall_seconds:.2f} | {cost.megabytes:.0f} |" for cost in costs)
                print(f"| {name} |", *cells, flush=True)


if __name__ == "__main__":
    main()
