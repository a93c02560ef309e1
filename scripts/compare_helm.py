#!/usr/bin/env python3
"""Compare capilint's rendering of each chart in a folder with that of the helm on PATH, byte for byte.

A chart's `user.yaml` is given as values. Its `rendered.yaml`, which `cargo test` compares with, must be current too.
"""

import argparse
import difflib
import subprocess
import sys
from pathlib import Path


def documents(text: str) -> list[str]:
    """Helm sorts the documents by kind, and its releases differ in the blank lines that end one."""
    pieces = ("\n" + text).split("\n---\n")
    return sorted(piece.strip() + "\n" for piece in pieces if piece.startswith("# Source: "))


def rendering(command: list[str | Path], chart: Path) -> list[str]:
    values: list[str | Path] = ["--values", chart / "user.yaml"] if (chart / "user.yaml").exists() else []
    options = ["--namespace", "fleet", "--set", "set.list[1].n=010,set.m=7", "--set-string", "set.text=7", *values]
    return documents(subprocess.run([*command, *options], stdout=subprocess.PIPE, text=True, check=True).stdout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--update", action="store_true", help="write each rendered.yaml from helm's output")
    arguments = parser.parse_args()
    charts = sorted(file.parent for file in arguments.folder.glob("*/Chart.yaml"))
    failed = 0
    for chart in charts:
        real = rendering(["helm", "template", "edge", chart], chart)
        if arguments.update:
            (chart / "rendered.yaml").write_text("".join(f"---\n{document}" for document in real))
        ours = rendering([arguments.binary, "render", "--builds", "--release-name", "edge", "--helm", chart], chart)
        for name, other in (("capilint", ours), ("rendered.yaml", documents((chart / "rendered.yaml").read_text()))):
            lines = ["".join(side).splitlines(keepends=True) for side in (real, other)]
            sys.stdout.writelines(difflib.unified_diff(lines[0], lines[1], f"{chart}: helm", name, n=1))
            failed += real != other
    print(f"{len(charts)} charts compared, {failed} differences")
    return 1 if failed or not charts else 0


if __name__ == "__main__":
    sys.exit(main())
