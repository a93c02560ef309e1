#!/usr/bin/env python3
"""Merge Cluster API releases into the field tables.

Each CRDS argument is a YAML file with one release's CRDs, with that release in its name,
such as v1.15.0.yaml. Other documents in the file are ignored.
"""

import argparse
import re
import sys
from pathlib import Path

from crd_facts import read_crds, record_kind, release_of
from field_table import STRUCT, Field, read_table, write_table

TABLES = Path(__file__).resolve().parent.parent / "rules" / "tables"
HEADING = "Cluster API {} fields. Written by scripts/update_fields.py."
# The CRDs call these strings, but the webhooks decode them as Go durations.
DURATIONS = re.compile(r"ttl|timeout|timeoutForControlPlane|.*Timeout|.*Period")


def merge(tables: dict[str, Field], path: Path) -> None:
    release = release_of(path)
    for table in tables.values():
        table.forget(release)
    for crd in read_crds(path):
        for version in (v for v in crd["spec"]["versions"] if v["served"]):
            table = tables.setdefault(version["name"], Field())
            table.history[release] = STRUCT
            kind = table.children[f"{crd['spec']['group']}/{crd['spec']['names']['kind']}"]
            record_kind(version, kind, release, DURATIONS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crds", nargs="+", type=Path, metavar="CRDS")
    parser.add_argument("--check", action="store_true", help="change nothing; fail on a difference")
    args = parser.parse_args()
    tables = {
        path.stem.removeprefix("cluster-api-"): read_table(path.read_text())
        for path in TABLES.glob("cluster-api-v*.txt")
    }
    for path in args.crds:
        merge(tables, path)
    for version, table in tables.items():
        path = TABLES / f"cluster-api-{version}.txt"
        text = write_table(HEADING.format(version), table)
        if not args.check:
            path.write_text(text)
        elif not path.exists() or path.read_text() != text:
            sys.exit(f"{path.name} does not agree with the CRDs")
    return 0


if __name__ == "__main__":
    sys.exit(main())
