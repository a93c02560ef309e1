#!/usr/bin/env python3
"""Migrate a copy of each repository below a folder, and check that it still means the same.

No comment may be lost and no error be new, the plan against the original must be empty, a second
run must change nothing, and the kustomize on PATH must build what it built before.
"""

import argparse
import json
import re
import shutil
import stat
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from compare_kustomize import differences, is_local, objects

TARGETS = ["v1beta2", "v1beta4"]
# Both sides are checked for one release, since a repository may pin one that has no v1beta2.
RELEASE = ["--capi-version", "1.14"]
OLDER = re.compile(r"^apiVersion: ['\"]?(|\w+\.)cluster\.x-k8s\.io/v1beta1\b", re.MULTILINE)
KINDS = re.compile(r"^kind: ['\"]?(Cluster|Machine|Kubeadm|IPAddress)", re.MULTILINE)
COMMENT = re.compile(r"(?:^|\s)(#.*)")
LEAST_SHARE = 0.9


class Capilint:
    def __init__(self, binary: Path) -> None:
        self.binary = binary

    def run(self, folder: Path, *arguments: str | Path, stdin: str = "") -> str:
        command = [self.binary, *arguments, "--allow-empty", *RELEASE]
        run = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True, check=False)
        if run.returncode > 1:
            raise SystemExit(f"{folder}: {run.stderr}")
        return run.stdout

    def json(self, folder: Path, *arguments: str | Path) -> Any:
        return json.loads(self.run(folder, *arguments, "--format", "json"))

    def errors(self, folder: Path) -> Counter[str]:
        findings = self.json(folder, ".")["findings"]
        return Counter(f"{found['rule']} in {found['file']}" for found in findings if found["severity"] == "error")


def texts(folder: Path) -> dict[Path, str]:
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder): file.read_text(errors="replace") for file in files}


def older_objects(files: dict[Path, str]) -> int:
    documents = (document for text in files.values() for document in re.split(r"(?m)^---", text))
    return sum(1 for document in documents if OLDER.search(document) and KINDS.search(document))


def build(folder: Path) -> str | None:
    if not is_local(folder, set()):
        return None
    command: list[str | Path] = ["kustomize", "build", "--load-restrictor", "LoadRestrictionsNone", folder]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    return run.stdout if run.returncode == 0 else None


def build_faults(capilint: Capilint, old: Path, new: Path, tally: Counter[str]) -> Iterator[str]:
    for file in sorted(old.rglob("kustomization.yaml")):
        name = file.parent.relative_to(old)
        before = build(old / name)
        if before is None or not objects(before):
            continue
        tally["builds"] += 1
        after = build(new / name)
        if after is None:
            yield f"{name} no longer builds"
            continue
        # Each is brought to v1beta2 as a whole, since a build may have moved only in part.
        converted = [capilint.run(new, "migrate", "--to", "v1beta2", "-", stdin=text) for text in (after, before)]
        # The strategy's type is a default, which a whole object spells out and a patch does not.
        converted = [re.sub(r"(?m)^ *type: RollingUpdate\n", "", text) for text in converted]
        ours, theirs = ({(doc["kind"], doc["metadata"]["name"]): doc for doc in objects(text)} for text in converted)
        yield from (f"{name}: {fault}" for fault in differences(ours, theirs, ""))


def faults(capilint: Capilint, old: Path, new: Path, tally: Counter[str], left: Counter[str]) -> Iterator[str]:
    for target in TARGETS:
        findings = capilint.json(new, "migrate", "--to", target, ".")["findings"]
        left.update(re.sub(r"`[^`]*`", "…", finding["message"]) for finding in findings)
    before, after = texts(old), texts(new)
    tally["older"] += older_objects(before)
    tally["left"] += older_objects(after)
    for name, text in before.items():
        if after[name] != text:
            yield from (f"{name} lost {comment!r}" for comment in COMMENT.findall(text) if comment not in after[name])
    yield from (f"new error: {error}" for error in capilint.errors(new) - capilint.errors(old))
    for change in capilint.json(new, "plan", ".", "--previous", old)["changes"]:
        yield f"the plan says {change['action']} for {change['cluster']}: {change['reasons'][0]}"
    yield from build_faults(capilint, old, new, tally)
    for target in TARGETS:
        capilint.run(new, "migrate", "--to", target, ".")
    if texts(new) != after:
        yield "a second run changes it"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    capilint = Capilint(arguments.binary.resolve())
    tally: Counter[str] = Counter()
    left: Counter[str] = Counter()
    for repository in sorted(path for path in arguments.folder.iterdir() if path.is_dir()):
        with tempfile.TemporaryDirectory() as scratch:
            old, new = (shutil.copytree(repository, Path(scratch, name), symlinks=True) for name in ("old", "new"))
            for path in new.rglob("*"):
                path.chmod(path.stat().st_mode | stat.S_IWUSR)
            for fault in faults(capilint, old, new, tally, left):
                print(f"{repository.name}: {fault}")
                tally["faults"] += 1
    for message, count in left.most_common():
        print(f"{count:5} left: {message}")
    moved = tally["older"] - tally["left"]
    share = moved / max(tally["older"], 1)
    print(f"{moved} of {tally['older']} v1beta1 objects moved ({share:.1%}); {tally['builds']} builds compared")
    return 1 if tally["faults"] or share < LEAST_SHARE else 0


if __name__ == "__main__":
    sys.exit(main())
