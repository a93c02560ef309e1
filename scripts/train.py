#!/usr/bin/env python3
"""Write the profile for a profile-guided `dist` build: what an instrumented capilint does on the test data.

Needs the llvm-profdata of rustc's LLVM, on PATH or as rustup's `llvm-tools`. Then build with
RUSTFLAGS=-Cprofile-use=PROFILE and the same target.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import fleets

ROOT = Path(__file__).resolve().parent.parent
# Enough that a fleet's loops weigh as much as the start-up of the many small runs.
CLUSTERS = 400


def build(target: str, counters: Path) -> Path:
    flags = f"{os.environ.get('RUSTFLAGS', '')} -Cprofile-generate={counters}"
    folder = ROOT / "target" / "training"
    command = ["cargo", "build", "--locked", "--profile", "dist", "--bin", "capilint", "--target", target]
    subprocess.run([*command, "--target-dir", folder], cwd=ROOT, env=os.environ | {"RUSTFLAGS": flags}, check=True)
    return folder / target / "dist" / "capilint"


def train(binary: Path, scratch: Path) -> None:
    def run(folder: Path, *arguments: str | Path) -> None:
        quiet = subprocess.DEVNULL
        done = subprocess.run([binary, *arguments], cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet, check=False)
        if done.returncode not in (0, 1, 2):
            sys.exit(f"capilint exited with {done.returncode} in {folder}")

    data = shutil.copytree(ROOT / "testdata", scratch / "testdata")
    for case in sorted((data / "cases").iterdir()):
        run(case if case.is_dir() else case.parent, "." if case.is_dir() else case)
    for form in ("text", "json", "sarif"):
        run(data, "--format", form, ".")
    for make in (fleets.clusters, fleets.split_clusters, fleets.topologies, fleets.overlays, fleets.releases):
        folder = scratch / make.__name__
        make(folder, CLUSTERS)
        run(folder, ".")
        run(folder, "plan", ".", "--previous", shutil.copytree(folder, scratch / f"old-{make.__name__}"))


def profdata() -> str:
    libraries = subprocess.check_output(["rustc", "--print", "target-libdir"], text=True).strip()
    path = os.pathsep.join([str(Path(libraries).parent / "bin"), os.environ["PATH"]])
    return shutil.which("llvm-profdata", path=path) or sys.exit("llvm-profdata is not installed")


def main() -> None:
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profile", type=Path, help="the file to write")
    parser.add_argument("--target", default=host, help="a target whose programs run on this machine")
    arguments = parser.parse_args()
    merger = profdata()
    counters = ROOT / "target" / "training" / "counters"
    binary = build(arguments.target, counters)
    shutil.rmtree(counters, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        train(binary, Path(scratch))
    subprocess.run([merger, "merge", "--output", arguments.profile, counters], check=True)


if __name__ == "__main__":
    main()
