#!/usr/bin/env python3
"""Compare capilint's in-memory builds with the kustomize on PATH, for every overlay below some folders.

Only Cluster API objects are compared. A value that capilint calls unknown matches anything.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

UNKNOWN = "${UNKNOWN}"
REMOTE = re.compile(r"^\s*-\s*[\"']?(\w+://|git@|github\.com/)", re.MULTILINE)


def objects(text: str) -> list[dict[str, Any]]:
    """Scalars get their types as kubectl gives them, in YAML 1.1."""
    documents = yaml.load_all(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return [doc for doc in documents if isinstance(doc, dict) and "cluster.x-k8s.io/" in doc.get("apiVersion", "")]


def is_local(folder: Path, seen: set[Path]) -> bool:
    """Whether kustomize can build the folder without fetching anything."""
    file = folder / "kustomization.yaml"
    if folder in seen or not file.is_file():
        return True
    seen.add(folder)
    text = file.read_text()
    named = re.findall(r"^\s*-\s*[\"']?([\w./-]+)[\"']?\s*$", text, re.MULTILINE)
    return not REMOTE.search(text) and all(is_local((folder / name).resolve(), seen) for name in named)


def is_empty(value: Any) -> bool:
    return value in (None, "", "null", []) or (isinstance(value, dict) and all(map(is_empty, value.values())))


def same_scalar(ours: Any, theirs: Any) -> bool:
    """A text that ends an inline patch keeps its final newline in capilint, and no rule minds."""
    if isinstance(ours, str) and isinstance(theirs, str):
        return ours.rstrip("\n") == theirs.rstrip("\n")
    return bool(ours == theirs) and isinstance(ours, bool) == isinstance(theirs, bool)


def differences(ours: Any, theirs: Any, path: str) -> Iterator[str]:
    if ours == UNKNOWN or (is_empty(ours) and is_empty(theirs)):
        return
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours.keys() | theirs.keys():
            yield from differences(ours.get(key), theirs.get(key), f"{path}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, (mine, other) in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(mine, other, f"{path}[{index}]")
    elif not same_scalar(ours, theirs):
        yield f"{path}: {str(ours)[:80]!r} here, {str(theirs)[:80]!r} from kustomize"


def compare(ours: list[dict[str, Any]], theirs: list[dict[str, Any]]) -> Iterator[str]:
    if len(ours) != len(theirs):
        yield f"{len(ours)} objects here, {len(theirs)} from kustomize"
    for mine in ours:
        candidates = [list(differences(mine, other, mine["kind"])) for other in theirs if other["kind"] == mine["kind"]]
        yield from min(candidates, key=len, default=[f"kustomize builds no {mine['kind']}"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    compared = unbuilt = failed = 0
    files = (file for top in arguments.folders for file in top.resolve().rglob("kustomization.yaml"))
    for folder in sorted(file.parent for file in files):
        command: list[str | Path] = ["kustomize", "build", "--load-restrictor", "LoadRestrictionsNone", folder]
        real = subprocess.run(command, capture_output=True, text=True, check=False) if is_local(folder, set()) else None
        if real is None or real.returncode != 0:
            unbuilt += 1
            continue
        command = [arguments.binary, "render", "--builds", "-k", folder]
        ours = objects(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
        faults = list(compare(ours, objects(real.stdout)))
        compared += bool(ours)
        failed += bool(faults)
        for fault in faults:
            print(f"{folder}: {fault}")
    print(f"{compared} builds compared, {failed} differ; kustomize cannot build {unbuilt} more offline")
    return 1 if failed or not compared else 0


if __name__ == "__main__":
    sys.exit(main())
