#!/usr/bin/env python3
"""Measure capilint beside the kubeconform and the helm on PATH, and as its input grows.

Exits 1 if a target is missed. The runs of each pair alternate, and each figure is a median.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

import editing
import fleets

Command = Sequence[str | Path]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def run_once(command: Command) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{command[0]} exited with {process.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def measure(commands: list[Command], runs: int) -> list[Cost]:
    """The first round only warms the file cache."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs + 1)][1:]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def strict(schema: Any) -> Any:
    """Forbid unknown fields, as kubeconform's own converter does."""
    if isinstance(schema, list):
        return [strict(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {"additionalProperties": False} if schema.get("type") == "object" and "properties" in schema else {}
    return closed | {key: strict(value) for key, value in schema.items()}


def write_schemas(crds: Path, folder: Path) -> str:
    for crd in filter(None, yaml.load_all(crds.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))):
        for version in crd["spec"]["versions"] if crd["kind"] == "CustomResourceDefinition" else []:
            name = f"{crd['spec']['names']['kind']}_{version['name']}.json".lower()
            fleets.write(folder / name, json.dumps(strict(version["schema"]["openAPIV3Schema"])))
    return str(folder / "{{ .ResourceKind }}_{{ .ResourceAPIVersion }}.json")


def expect_faults(binary: Path, folder: Path, count: int) -> None:
    output = subprocess.run([binary, "-o", "json", folder], capture_output=True, check=False).stdout
    rules = [finding["rule"] for finding in json.loads(output)["findings"]]
    if rules != ["etcd-quorum"] * (count // fleets.FAULT_EVERY):
        sys.exit(f"{folder.name} should give only its planted faults, and gave {len(rules)} findings")


def verdict(title: str, figures: str, value: float, most: float) -> bool:
    print(f"{title}: {figures}; {value:.3g} against at most {most:g}: {'met' if value <= most else 'MISSED'}")
    return value <= most


def speedup(title: str, binary: Path, kubeconform: Command, target: Path, least: float) -> bool:
    subprocess.run([*kubeconform, target], check=True)
    ours, theirs = measure([[binary, target], [*kubeconform, target]], 7 if target.is_dir() else 101)
    times = theirs.wall / ours.wall
    figures = f"{ours.wall * 1000:.1f} ms, kubeconform {theirs.wall * 1000:.1f} ms"
    print(f"{title}: {figures}; {times:.3g} times against at least {least:g}: {'met' if times >= least else 'MISSED'}")
    return times >= least


def compare(binary: Path, kubeconform: Command, fleet: Path, split: Path) -> list[bool]:
    subprocess.run(["git", "init", "--quiet", split], check=True)
    return [
        speedup("fleet", binary, kubeconform, fleet, 15),
        speedup("split fleet", binary, kubeconform, split, 10),
        speedup("one file", binary, kubeconform, min(fleet.rglob("*.yaml")), 6),
        speedup("one Cluster's file of the split fleet", binary, kubeconform, min(split.rglob("*.yaml")), 1),
    ]


def against_lint(binary: Path, fleet: Path, scratch: Path) -> list[bool]:
    """What other work on the fleet costs, as a multiple of its lint."""
    fleets.write(scratch / "crds" / "crd.yaml", fleets.UNRELATED_CRD)
    others: list[tuple[str, Command, float]] = [
        ("with an unrelated CRD", [binary, fleet, scratch / "crds"], 1.15),
        ("one rule", [binary, "--select", "etcd-quorum", fleet], 1),
        ("plan", [binary, "plan", fleet, "--previous", shutil.copytree(fleet, scratch / "previous")], 3),
    ]
    lint, *costs = measure([[binary, fleet], *(command for _, command, _ in others)], 11)
    return [
        verdict(title, f"{cost.wall * 1000:.0f} ms, lint {lint.wall * 1000:.0f} ms", cost.wall / lint.wall, most)
        for (title, _, most), cost in zip(others, costs, strict=True)
    ]


def against_helm(binary: Path, releases: Path, fleet: Path) -> list[bool]:
    """A fleet of one chart and a file of values for each cluster, beside the plain fleet and `helm template`."""
    subprocess.run(["git", "init", "--quiet", releases], check=True)
    values = sorted(releases.glob("team-*/*.yaml"))
    report = subprocess.run([binary, "-o", "json", "."], cwd=releases, capture_output=True, check=False).stdout
    findings = json.loads(report)["findings"]
    lines = [(releases / found["file"]).read_text().splitlines()[found["line"] - 1].strip() for found in findings]
    if lines != ["replicas: 4"] * (len(values) // fleets.FAULT_EVERY):
        sys.exit(f"{releases.name} should give each planted fault on its line of values")
    # Each release costs helm the same, so one stands for all.
    helm: Command = ["helm", "template", values[0].stem, releases / "chart", "--values", values[0]]
    whole, plain = measure([[binary, releases], [binary, fleet]], 11)
    one, theirs = measure([[binary, values[0]], helm], 21)
    every = theirs.wall * len(values)
    ours = f"{whole.wall * 1000:.0f} ms"
    return [
        verdict("Helm fleet", f"{ours}, plain fleet {plain.wall * 1000:.0f} ms", whole.wall / plain.wall, 3),
        verdict("Helm fleet", f"{ours}, helm for each release {every:.0f} s", whole.wall / every, 0.01),
        verdict(
            "one file of values",
            f"{one.wall * 1000:.1f} ms, helm {theirs.wall * 1000:.1f} ms",
            one.wall / theirs.wall,
            1,
        ),
    ]


def typing(binary: Path, split: Path) -> list[bool]:
    """What a keystroke costs the language server, beside a lint of the whole repository."""
    [lint] = measure([[binary, split]], 5)
    seconds, early, late = editing.keystrokes(binary, split.resolve(), 10_000)
    return [
        verdict("a keystroke", f"{seconds * 1000:.1f} ms, lint {lint.wall * 1000:.0f} ms", seconds / lint.wall, 0.1),
        verdict("1,000 to 10,000 edits", f"{early:.0f} MB to {late:.0f} MB", late / early, 1.05),
    ]


def grow(binary: Path, scratch: Path, make: Callable[[Path, int], None], count: int) -> list[bool]:
    folders = {size: scratch / f"{make.__name__}-{size}" for size in (count, count * 10)}
    for size, folder in folders.items():
        make(folder, size)
        expect_faults(binary, folder, size)
    small, large = measure([[binary, folder] for folder in folders.values()], 5)
    title = f"{count} to {count * 10} {make.__name__}"
    return [
        verdict(title, f"{small.cpu:.3f} s to {large.cpu:.3f} s of CPU", large.cpu / small.cpu, 13),
        verdict(title, "peak megabytes", large.megabytes, 240),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of capilint")
    parser.add_argument("crds", type=Path, help="one file with a Cluster API release's CRDs, for kubeconform")
    parser.add_argument("--fleet", type=Path, help="compare on this folder instead of the generated fleet")
    parser.add_argument("--split", type=Path, help="the same with a file for each object; it becomes a Git repository")
    parser.add_argument("--releases", type=Path, help="the same from a chart; it becomes a Git repository")
    arguments = parser.parse_args()
    for program in ("kubeconform", "helm"):
        if not shutil.which(program):
            sys.exit(f"{program} is not on PATH")
    binary = arguments.binary.resolve()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        met = grow(binary, scratch, fleets.clusters, 2000)
        met += grow(binary, scratch, fleets.split_clusters, 2000)
        met += grow(binary, scratch, fleets.topologies, 2000)
        met += grow(binary, scratch, fleets.overlays, 500)
        met += grow(binary, scratch, fleets.releases, 2000)
        kubeconform = ["kubeconform", "-strict", "-schema-location", write_schemas(arguments.crds, scratch / "schemas")]
        fleet = arguments.fleet or scratch / "clusters-2000"
        split = arguments.split or scratch / "split_clusters-2000"
        met += compare(binary, kubeconform, fleet, split)
        met += typing(binary, split)
        met += against_lint(binary, fleet, scratch)
        met += against_helm(binary, (arguments.releases or scratch / "releases-2000").resolve(), fleet)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
