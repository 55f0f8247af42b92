"""Builds Quayside, and measures whole processes. Needs Linux or macOS."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Cost:
    """What a whole process took, and what it printed."""

    cpu_seconds: float
    wall_seconds: float
    megabytes: float
    output: str


def measure(program: Path, arguments: str, folder: Path, status: int = 0) -> Cost:
    """Runs a program that must exit with `status`."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([program, *shlex.split(arguments)], cwd=folder, stdout=output, stderr=errors)
        _, ending, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ending)
        output.seek(0)
        errors.seek(0)
        if process.returncode != status:
            sys.exit(f"{output.read()}{errors.read()}{program.name} {arguments} gave status {process.returncode}")
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(usage.ru_utime + usage.ru_stime, wall_seconds, peak_bytes / 1e6, output.read())


def parse_and_build(parser: argparse.ArgumentParser) -> tuple[argparse.Namespace, Path]:
    """Returns the script's arguments, and the Quayside to time."""
    parser.add_argument("--program", type=Path, help="a quayside to time, in place of building one")
    arguments = parser.parse_args()
    if arguments.program:
        return arguments, arguments.program.resolve()
    build = ["cargo", "build", "--quiet", "--release", "--package=quayside-editor", "--no-default-features"]
    subprocess.run(build, cwd=ROOT, check=True)
    return arguments, ROOT / "target/release/quayside"
