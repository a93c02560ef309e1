#!/usr/bin/env python3
"""Run the tests with coverage counters, and fail on each reporting call in src that none reaches.

Needs llvm-profdata and llvm-cov on PATH, of the major version that `rustc -vV` names.
Arguments go to `cargo test`.
"""

import bisect
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
REPORTING_CALL = re.compile(
    r"""
      (?<!loaded)\.(error|warn|refuse|\w+_refuses|report|past_limit)\(
    | \b(Message|Violation|Hint|Problem|Refusal)::(new|of_fault|at|syntax|limit|dropped)\(
    """,
    re.VERBOSE,
)


class Place(NamedTuple):
    line: int
    column: int


class Segment(NamedTuple):
    """How often the code ran, from this place up to the next segment."""

    start: Place
    runs: int


def measure(folder: Path) -> dict[Path, list[Segment]]:
    environment = os.environ | {
        "RUSTC_WORKSPACE_WRAPPER": str(ROOT / ".ci" / "instrument"),
        # The many runs of one binary merge their counts into four files.
        "LLVM_PROFILE_FILE": str(folder / "%4m.profraw"),
    }
    subprocess.run(["cargo", "test", "--quiet", "--no-fail-fast", *sys.argv[1:]], cwd=ROOT, env=environment, check=True)
    build = ["cargo", "test", "--quiet", "--no-run", "--message-format", "json"]
    messages = map(json.loads, subprocess.check_output(build, cwd=ROOT, env=environment).splitlines())
    objects = [f"--object={message['executable']}" for message in messages if message.get("executable")]
    profile = folder / "merged.profdata"
    subprocess.run(["llvm-profdata", "merge", "--sparse", "-o", profile, *folder.glob("*.profraw")], check=True)
    export = ["llvm-cov", "export", "--skip-functions", f"--instr-profile={profile}", *objects]
    return {
        Path(file["filename"]): [Segment(Place(line, column), runs) for line, column, runs, *_ in file["segments"]]
        for file in json.loads(subprocess.check_output(export))["data"][0]["files"]
    }


def reporting_calls(source: Path) -> Iterator[Place]:
    product = source.read_text().partition("#[cfg(test)]\nmod tests {")[0]
    for number, line in enumerate(product.split("\n"), 1):
        if not line.lstrip().startswith("//"):
            for call in REPORTING_CALL.finditer(line):
                # The last letter of the function's name, in bytes as LLVM counts.
                yield Place(number, len(line[: call.end() - 1].encode()))


def is_reached(call: Place, segments: list[Segment]) -> bool:
    after = bisect.bisect_right(segments, call, key=lambda segment: segment.start)
    return after > 0 and segments[after - 1].runs > 0


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        coverage = measure(Path(folder))
    total = unreached = 0
    for source in sorted((ROOT / "src").rglob("*.rs")):
        for call in reporting_calls(source):
            total += 1
            if not is_reached(call, coverage.get(source, [])):
                unreached += 1
                print(f"{source.relative_to(ROOT)}:{call.line}: no test reaches this message")
    print(f"{total - unreached} of {total} reporting calls are reached")
    return int(unreached > 0 or total == 0)


if __name__ == "__main__":
    sys.exit(main())
