#!/usr/bin/env python3
"""Merge Cluster API releases into the field tables.

Each CRDS argument is a YAML file with one release's CRDs, with that release in its name,
such as v1.15.0.yaml. Other documents in the file are ignored.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from field_table import STRUCT, Field, read_table, write_table
from releases import Release, parse_release

Schema = dict[str, Any]
TABLES = Path(__file__).resolve().parent.parent / "rules" / "tables"
HEADING = "Cluster API {} fields. Written by scripts/update_fields.py."
ENVELOPE = {"apiVersion", "kind", "metadata", "status"}
FORMATS = {"int32": "int32", "int64": "int64", "date-time": "time", "byte": "bytes"}
# The CRDs call these strings, but the webhooks decode them as Go durations.
DURATIONS = re.compile(r"ttl|timeout|timeoutForControlPlane|.*Timeout|.*Period")


def bounds(label: str, schema: Schema, low: str, high: str) -> list[str]:
    if low not in schema and high not in schema:
        return []
    return [f"{label}={schema.get(low, '')}..{schema.get(high, '')}"]


def type_word(name: str, schema: Schema) -> str:
    kind = schema.get("type")
    if schema.get("x-kubernetes-int-or-string"):
        return "int-or-string"
    if kind is None or schema.get("x-kubernetes-preserve-unknown-fields"):
        return "any"
    if kind == "object":
        return "map" if "additionalProperties" in schema else STRUCT
    if kind == "string" and DURATIONS.fullmatch(name):
        return "duration"
    return FORMATS.get(schema.get("format", ""), {"array": "list"}.get(kind, str(kind)))


def describe(name: str, schema: Schema, entry: Field, release: Release) -> list[str]:
    """The facts of one schema, after recording its properties under `entry`."""
    words = [type_word(name, schema)]
    for unit in ("Length", "Items", "Properties"):
        words += bounds("size", schema, f"min{unit}", f"max{unit}")
    words += bounds("range", schema, "minimum", "maximum")
    if "enum" in schema:
        words.append("enum=" + "|".join(schema["enum"]))
    if "pattern" in schema:
        words.append("match=" + schema["pattern"].replace(" ", r"\x20"))
    if "x-kubernetes-list-map-keys" in schema:
        words.append("keys=" + ",".join(schema["x-kubernetes-list-map-keys"]))
    if schema.get("x-kubernetes-list-type") == "set":
        words.append("set")
    if "default" in schema:
        words.append("default=" + json.dumps(schema["default"], separators=(",", ":")))
    if words[0] in ("list", "map"):
        inner = schema["items" if words[0] == "list" else "additionalProperties"]
        words += ["of", *describe("", inner, entry, release)]
    for key, value in schema.get("properties", {}).items():
        child = entry.children[key]
        required = ["required"] if key in schema.get("required", []) else []
        child.history[release] = " ".join(required + describe(key, value, child, release))
    return words


def merge(tables: dict[str, Field], path: Path) -> None:
    found = re.search(r"\d+\.\d+", path.name)
    if not found:
        sys.exit(f"{path}: put the release in the file's name, as in v1.15.0.yaml")
    release = parse_release(found[0])
    for table in tables.values():
        table.forget(release)
    for crd in yaml.load_all(path.read_text(), yaml.CSafeLoader):
        if not crd or crd.get("kind") != "CustomResourceDefinition":
            continue
        for version in (v for v in crd["spec"]["versions"] if v["served"]):
            schema = version["schema"]["openAPIV3Schema"]
            own = {k: v for k, v in schema["properties"].items() if k not in ENVELOPE}
            table = tables.setdefault(version["name"], Field())
            table.history[release] = STRUCT
            kind = table.children[f"{crd['spec']['group']}/{crd['spec']['names']['kind']}"]
            kind.history[release] = describe("", {**schema, "properties": own}, kind, release)[0]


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
