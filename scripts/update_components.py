#!/usr/bin/env python3
"""Merge Kubernetes or etcd releases into the table of flags, gates and admission plugins.

Each FACTS argument is a JSON file for one minor; docs/contributing.md gives its shape.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from releases import History, Release, parse_release, parse_span, read_row, show_span, write_rows

Facts = dict[str, Any]
Table = dict[str, dict[str, History]]
TABLE = Path(__file__).resolve().parent.parent / "rules" / "tables" / "components.txt"
HEADING = "# Flags, gates and plugins by release. Written by scripts/update_components.py.\n"
# Go's names for types whose values capilint does not parse, or parses alike.
TYPES = {
    "colonSeparatedMultimapStringString": "multimap",
    "mapStringBool": "gates",
    "mapStringString": "pairs",
    "stringToString": "pairs",
    "stringArray": "strings",
    "float32": "float",
    "float64": "float",
}


def flag_row(flag: Facts, windows: bool = False) -> str:
    written: str = flag["type"]
    words = [TYPES.get(written, written)]
    if flag.get("repeatable"):
        words.append("repeats")
    if windows:
        words.append("windows")
    if not (flag.get("since") or ".0").endswith(".0"):
        words.append(f"since={flag['since']}")
    return " ".join(words)


def rows(facts: Facts) -> Iterator[tuple[str, str, str]]:
    """Section, name and facts of everything that one release has."""
    if "components" not in facts:
        yield from (("etcd", name, flag_row(flag)) for name, flag in facts["flags"].items())
        yield from (("etcd-gates", name, "") for name in facts["featureGates"])
        return
    yield "evidence", facts["source"]["kind"], ""
    yield "default-etcd", facts["defaultEtcdVersion"].removesuffix("-0"), ""
    for component, known in facts["components"].items():
        yield from ((component, name, flag_row(flag)) for name, flag in known["flags"].items())
        for name, flag in known.get("windowsOnlyFlags", {}).items():
            yield component, name, flag_row(flag, windows=True)
    for name, gate in facts["featureGates"].items():
        yield "gates", name, f"locked={json.dumps(gate['default'])}" if gate["locked"] else ""
    yield from (("admission-plugins", name, "") for name in facts["admissionPlugins"])
    yield from (("kubeadm-gates", name, "") for name in facts["kubeadm"]["featureGates"])


def read(text: str) -> Table:
    table: Table = defaultdict(lambda: defaultdict(dict))
    for block in text.split("\nsection ")[1:]:
        head, *lines = block.splitlines()
        section, span = head.split()
        for line in lines:
            table[section][line.split()[0]].update(read_row(line.strip(), parse_span(span)))
    return table


def write(table: Table) -> str:
    text = HEADING
    for section, names in sorted(table.items()):
        covered = {release for history in names.values() for release in history}
        text += f"\nsection {section} {show_span(covered)}\n"
        for _, history in sorted(names.items()):
            text += "".join(f"  {row}\n" for row in write_rows(history, covered))
    return text


def merge(table: Table, facts: Facts) -> None:
    release: Release = parse_release(facts["minor"])
    for names in table.values():
        for history in names.values():
            history.pop(release, None)
    for section, name, row in rows(facts):
        table[section][name][release] = f"{name} {row}".strip()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("facts", nargs="+", type=Path, metavar="FACTS")
    parser.add_argument("--check", action="store_true", help="change nothing; fail on a difference")
    args = parser.parse_args()
    before = TABLE.read_text() if TABLE.exists() else ""
    table = read(before)
    for path in args.facts:
        merge(table, json.loads(path.read_text()))
    if not args.check:
        TABLE.write_text(write(table))
    elif write(table) != before:
        sys.exit(f"{TABLE.name} does not agree with the facts")
    return 0


if __name__ == "__main__":
    sys.exit(main())
