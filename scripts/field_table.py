"""Reads and writes the field tables; docs/contributing.md describes the notation."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from releases import History, Release, parse_span, read_row, show_span, write_rows

STRUCT = "<struct>"
"""Stands in a field's facts for the name of the type that holds its children."""


@dataclass
class Field:
    history: History = field(default_factory=dict)
    children: dict[str, "Field"] = field(default_factory=lambda: defaultdict(Field))

    def forget(self, release: Release) -> None:
        self.history.pop(release, None)
        for child in self.children.values():
            child.forget(release)

    def struct_releases(self) -> list[Release]:
        return [release for release, facts in self.history.items() if STRUCT in facts]


class _Writer:
    def __init__(self, kinds: list[str]) -> None:
        self.reserved = {"Spec", "Template", "TemplateSpec", *(k.rpartition("/")[2] for k in kinds)}
        self.types: dict[str, str] = {}
        self.patterns: dict[str, str] = {}

    def rows(self, path: list[str], entry: Field, within: list[Release]) -> list[str]:
        name = self.type_name(path, entry) if entry.struct_releases() else ""
        rows = (row.replace(STRUCT, name).split(" ") for row in write_rows(entry.history, within))
        return [" ".join([path[-1], *map(self.name_pattern, row)]) for row in rows]

    def name_pattern(self, word: str) -> str:
        if not word.startswith("match="):
            return word
        return "match=" + self.patterns.setdefault(word[6:], f"p{len(self.patterns) + 1}")

    def type_name(self, path: list[str], entry: Field) -> str:
        body = "".join(
            f"  {row}\n"
            for name, child in sorted(entry.children.items())
            if child.history
            for row in self.rows([*path, name], child, entry.struct_releases())
        )
        if body not in self.types:
            self.types[body] = self.fresh_name(path)
        return self.types[body]

    def fresh_name(self, path: list[str]) -> str:
        """The shortest tail of the path that no other type is named after."""
        name = ""
        for part in reversed(path):
            word = part.rpartition("/")[2].replace("-", "")
            name = word[0].upper() + word[1:] + name
            if name not in self.types.values() and name not in self.reserved:
                return name
        # Each version of a provider's kind has the same paths.
        numbered = (f"{name}{number}" for number in itertools.count(2))
        return name if name not in self.types.values() else next(n for n in numbered if n not in self.types.values())


def write_table(heading: str, kinds: Field, extra_rows: Iterable[str] = ()) -> str:
    """`kinds.history` lists the releases covered, and its children are the kinds."""
    writer = _Writer(list(kinds.children))
    roots = [
        f"kind {row}\n"
        for name, kind in sorted(kinds.children.items())
        if kind.history
        for row in writer.rows([name], kind, list(kinds.history))
    ]
    patterns = [f"pattern {name} {text}\n" for text, name in writer.patterns.items()]
    types = [f"\ntype {name}\n{body}" for body, name in writer.types.items()]
    head = [f"# {heading}\n", f"releases {show_span(kinds.history)}\n"]
    return "".join([*head, *roots, *extra_rows, *patterns, *sorted(types)])


def read_table(text: str) -> Field:
    head, *blocks = text.split("\ntype ")
    types = {block.split("\n")[0]: block.split("\n")[1:] for block in blocks}
    lines = [line.split(" ", 1) for line in head.splitlines() if " " in line]
    patterns = dict(rest.split(" ", 1) for word, rest in lines if word == "pattern")

    def add(parent: Field, row: str, within: list[Release]) -> None:
        name, *words = row.split()
        struct = next((word for word in words if word in types), None)
        words = [f"match={patterns[w[6:]]}" if w.startswith("match=") else w for w in words]
        history = read_row(" ".join(STRUCT if w == struct else w for w in words), within)
        parent.children[name].history.update(history)
        for child in filter(None, types[struct] if struct else []):
            add(parent.children[name], child, list(history))

    releases = next(parse_span(rest) for word, rest in lines if word == "releases")
    kinds = Field(dict.fromkeys(releases, STRUCT))
    for word, rest in lines:
        if word == "kind":
            add(kinds, rest, releases)
    return kinds
