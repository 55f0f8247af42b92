#!/usr/bin/env python3
"""Runs Quayside and SUMO on the same roads and trips, one after the other, and prints the ratios.

Builds Quayside and installs SUMO into target/sumo first. Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import tempfile
import venv
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from timing import ROOT, Cost, measure, parse_and_build

SUMO_PACKAGE = "eclipse-sumo==1.29.*"
SECONDS = 900


@dataclass
class Result:
    cost: Cost
    vehicle_seconds: float
    vehicle_km: float

    def rates(self) -> tuple[float, float]:
        return self.vehicle_seconds / self.cost.cpu_seconds, self.vehicle_km / self.cost.cpu_seconds

    def row(self, name: str) -> str:
        seconds, km = self.rates()
        return (
            f"  {name:<9}{self.cost.cpu_seconds:>8.2f}{self.cost.megabytes:>8.0f}"
            f"{self.vehicle_seconds / SECONDS:>10,.0f}{seconds:>16,.0f}{km:>17,.0f}"
        )


def install_sumo() -> Path:
    """Returns the folder of the programs themselves, so that no Python wrapper is timed."""
    home = ROOT / "target/sumo"
    if not home.exists():
        venv.create(home, with_pip=True)
    subprocess.run([home / "bin/pip", "install", "--quiet", "--disable-pip-version-check", SUMO_PACKAGE], check=True)
    return next(home.glob("lib/*/site-packages/sumo/bin"))


def run_quayside(quayside: Path, folder: Path) -> Result:
    """The median of five runs, since one is too short to even out the machine's noise."""
    costs = [measure(quayside, f"run grid.port.json --for {SECONDS}s --json", folder) for _ in range(5)]
    cost = sorted(costs, key=lambda cost: cost.cpu_seconds)[2]
    road = json.loads(cost.output)["road"]
    return Result(cost, road["vehicle_seconds"], road["vehicle_km"])


def run_sumo(programs: Path, folder: Path) -> Result:
    plain = "-n net.nod.xml -e net.edg.xml -x net.con.xml"
    measure(programs / "netconvert", f"{plain} --no-turnarounds --no-warnings -o net.xml", folder)
    quiet = "--no-step-log --no-warnings --xml-validation never"
    totals = f"--statistic-output totals.xml --tripinfo-output {os.devnull} --tripinfo-output.write-unfinished"
    cost = measure(programs / "sumo", f"-n net.xml -r trips.rou.xml --end {SECONDS} {quiet} {totals}", folder)
    trips = next(ElementTree.parse(folder / "totals.xml").iter("vehicleTripStatistics")).attrib
    return Result(cost, float(trips["totalTravelTime"]), int(trips["count"]) * float(trips["routeLength"]) / 1000)


def compare(quayside: Path, sumo: Path, size: str, trucks: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure(quayside, f"new grid --size {size} --trucks {trucks} -o grid.port.json", folder)
        measure(quayside, f"export sumo grid.port.json --for {SECONDS}s -o .", folder)
        ours, theirs = run_quayside(quayside, folder), run_sumo(sumo, folder)
    seconds, km = (mine / other for mine, other in zip(ours.rates(), theirs.rates(), strict=True))
    memory = ours.cost.megabytes / theirs.cost.megabytes
    print(f"grid --size {size} --trucks {trucks}, {SECONDS} s")
    print(f"  {'':<9}{'CPU s':>8}{'MB':>8}{'on road':>10}{'vehicle-s/CPU s':>16}{'vehicle-km/CPU s':>17}")
    print(ours.row("Quayside"), theirs.row("SUMO"), sep="\n")
    print(f"  {'ratio':<17}{memory:>8.2f}{seconds:>26.0f}{km:>17.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grids", nargs="*", default=["14:2000", "30:10000"], metavar="SIZE:TRUCKS")
    arguments, quayside = parse_and_build(parser)
    sumo = install_sumo()
    for grid in arguments.grids:
        compare(quayside, sumo, *grid.split(":"))


if __name__ == "__main__":
    main()
