#!/usr/bin/env python3
"""Merge providers' releases into their tables under rules/tables/providers.

Each CRDS argument is PROVIDER/vX.Y.Z.yaml, or the same with .gz: one release's CRDs, in a folder
that is named after the provider's table. The hand-kept rows at the top of a table stay as they are.
A pre-release, such as v1.5.0-rc.1.yaml, is kept as a preview until its final release is merged.
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path

from crd_facts import is_pre_release, read_crds, record_kind, release_of
from field_table import STRUCT, Field, read_table, write_table
from releases import show_release

TABLES = Path(__file__).resolve().parent.parent / "rules" / "tables" / "providers"
HEADING = "Fields. From here on, written by scripts/update_providers.py."


def marked(generated: str, mark: str) -> set[str]:
    return {row.split()[1] for row in generated.splitlines() if row.startswith(f"{mark} ")}


def merged(text: str, files: list[Path]) -> str:
    by_hand, _, generated = text.partition(f"# {HEADING}\n")
    table = read_table(generated) if generated else Field()
    retired, previews = marked(generated, "retired"), marked(generated, "preview")
    cluster_scoped = marked(generated, "cluster-scoped")
    # Of one minor's files, the final release is read last.
    for path in sorted(files, key=is_pre_release, reverse=True):
        release = release_of(path)
        table.forget(release)
        table.history[release] = STRUCT
        previews.discard(show_release(release))
        if is_pre_release(path):
            previews.add(show_release(release))
        for crd in read_crds(path):
            kind = crd["spec"]["names"]["kind"]
            if crd["spec"]["scope"] == "Cluster":
                cluster_scoped.add(kind)
            for version in crd["spec"]["versions"]:
                name = f"{crd['spec']['group']}/{version['name']}/{kind}"
                if version["served"]:
                    record_kind(version, table.children[name], release)
                else:
                    retired.add(name)
    if previews - {show_release(max(table.history))}:
        sys.exit(f"{files[0].parent}: only the newest release may be a pre-release")
    served = {name for name, kind in table.children.items() if kind.history}
    rows = [f"retired {name}\n" for name in sorted(retired - served)]
    rows += [f"cluster-scoped {kind}\n" for kind in sorted(cluster_scoped)]
    rows += [f"preview {release}\n" for release in previews]
    return by_hand + write_table(HEADING, table, rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("crds", nargs="+", type=Path, metavar="CRDS")
    parser.add_argument("--check", action="store_true", help="change nothing; fail on a difference")
    args = parser.parse_args()
    by_provider: dict[str, list[Path]] = defaultdict(list)
    for path in args.crds:
        by_provider[path.resolve().parent.name].append(path)
    for provider, files in by_provider.items():
        table = TABLES / f"{provider}.txt"
        before = table.read_text() if table.exists() else ""
        after = merged(before, files)
        if not args.check:
            table.write_text(after)
        elif after != before:
            sys.exit(f"{table.name} does not agree with the CRDs")
    return 0


if __name__ == "__main__":
    sys.exit(main())
