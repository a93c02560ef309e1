"""Reduces a CRD's schema to the facts that a field table holds."""

import gzip
import json
import re
import sys
from pathlib import Path
from typing import Any

import yaml

from field_table import STRUCT, Field
from releases import Release, parse_release

Schema = dict[str, Any]
ENVELOPE = {"apiVersion", "kind", "metadata", "status"}
TYPES_BY_FORMAT = {"int32": "int32", "int64": "int64", "date-time": "time", "byte": "bytes"}
STRING_FORMATS = {"cidr", "ipv4", "ipv6", "uri", "uuid"}


def release_of(path: Path) -> Release:
    found = re.search(r"\d+\.\d+", path.name)
    if not found:
        sys.exit(f"{path}: put the release in the file's name, as in v1.15.0.yaml")
    return parse_release(found[0])


def is_pre_release(path: Path) -> bool:
    return bool(re.search(r"\d+\.\d+\.\d+-", path.name))


def read_crds(path: Path) -> list[Schema]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    documents = yaml.load_all(content, yaml.CSafeLoader)
    return [document for document in documents if document and document.get("kind") == "CustomResourceDefinition"]


def bounds(label: str, schema: Schema, low: str, high: str) -> list[str]:
    if low not in schema and high not in schema:
        return []
    return [f"{label}={schema.get(low, '')}..{schema.get(high, '')}"]


def type_word(schema: Schema, is_duration: bool) -> str:
    kind = schema.get("type")
    if schema.get("x-kubernetes-int-or-string"):
        return "int-or-string"
    if kind is None or schema.get("x-kubernetes-preserve-unknown-fields"):
        return "any"
    if kind == "object":
        return "map" if "additionalProperties" in schema else STRUCT
    if kind == "string" and is_duration:
        return "duration"
    return TYPES_BY_FORMAT.get(schema.get("format", ""), {"array": "list"}.get(kind, str(kind)))


def choice(value: object) -> str:
    """One value of an enum, with no space or bar in it."""
    text = value if isinstance(value, str) else json.dumps(value)
    return text.replace(" ", r"\x20").replace("|", r"\x7c")


def constraints(schema: Schema) -> list[str]:
    # controller-gen writes a bound that both a field and its type state as `allOf`.
    for branch in schema.get("allOf", []):
        schema = {**branch, **schema}
    words = []
    for unit in ("Length", "Items", "Properties"):
        words += bounds("size", schema, f"min{unit}", f"max{unit}")
    words += bounds("range", schema, "minimum", "maximum")
    if "multipleOf" in schema:
        words.append(f"step={schema['multipleOf']}")
    if schema.get("format") in STRING_FORMATS:
        words.append(f"format={schema['format']}")
    if "enum" in schema:
        words.append("enum=" + "|".join(map(choice, schema["enum"])))
    if "pattern" in schema:
        words.append("match=" + schema["pattern"].replace(" ", r"\x20"))
    if "x-kubernetes-list-map-keys" in schema:
        words.append("keys=" + ",".join(schema["x-kubernetes-list-map-keys"]))
    if schema.get("x-kubernetes-list-type") == "set":
        words.append("set")
    if schema.get("nullable"):
        words.append("nullable")
    if "default" in schema:
        words.append("default=" + json.dumps(schema["default"], separators=(",", ":")).replace(" ", r"\u0020"))
    return words


def record_kind(version: Schema, kind: Field, release: Release, durations: re.Pattern[str] | None = None) -> None:
    """Adds one version of a CRD to a kind's history. Strings whose name fits `durations` become durations."""

    def describe(name: str, schema: Schema, entry: Field) -> list[str]:
        words = [type_word(schema, bool(durations and durations.fullmatch(name))), *constraints(schema)]
        if words[0] in ("list", "map"):
            inner = schema["items" if words[0] == "list" else "additionalProperties"]
            words += ["of", *describe("", inner, entry)]
        for key, value in schema.get("properties", {}).items():
            child = entry.children[key]
            required = ["required"] if key in schema.get("required", []) else []
            child.history[release] = " ".join(required + describe(key, value, child))
        return words

    schema = version["schema"]["openAPIV3Schema"]
    own = {key: value for key, value in schema["properties"].items() if key not in ENVELOPE}
    kind.history[release] = describe("", {**schema, "properties": own}, kind)[0]
