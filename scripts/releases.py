"""Release ranges, as the tables under rules/tables write them."""

from collections.abc import Iterable, Iterator

Release = tuple[int, int]
History = dict[Release, str]
"""What is true of one name in each release that has it."""


def parse_release(text: str) -> Release:
    major, minor = text.removeprefix("v").split(".")[:2]
    return int(major), int(minor)


def show_release(release: Release) -> str:
    return f"{release[0]}.{release[1]}"


def show_span(releases: Iterable[Release]) -> str:
    """Such as `1.8..1.10`, or `1.9..1.10 2.0..2.1` where the numbers jump."""
    spans: list[tuple[Release, Release]] = []
    for release in sorted(releases):
        if spans and spans[-1][1] == (release[0], release[1] - 1):
            spans[-1] = (spans[-1][0], release)
        else:
            spans.append((release, release))
    return " ".join(f"{show_release(first)}..{show_release(last)}" for first, last in spans)


def parse_span(text: str) -> list[Release]:
    releases = []
    for span in text.split():
        first, last = (parse_release(end) for end in span.split(".."))
        releases += [(first[0], minor) for minor in range(first[1], last[1] + 1)]
    return releases


def write_rows(history: History, within: Iterable[Release]) -> Iterator[str]:
    """One row per run of equal facts. An end shared with `within` is left open."""
    known = sorted(within)
    previous = dict(zip(known[1:], known[:-1], strict=True))
    runs: list[tuple[Release, Release, str]] = []
    for release, facts in sorted(history.items()):
        if runs and runs[-1][1:] == (previous.get(release), facts):
            runs[-1] = (runs[-1][0], release, facts)
        else:
            runs.append((release, release, facts))
    for first, last, facts in runs:
        start = "" if first == known[0] else show_release(first)
        end = "" if last == known[-1] else show_release(last)
        yield f"{facts} @{start}..{end}" if start or end else facts


def read_row(row: str, within: Iterable[Release]) -> History:
    """The inverse of one row of `write_rows`."""
    facts, _, span = row.partition(" @")
    start, _, end = span.partition("..")
    return {
        release: facts
        for release in within
        if (not start or release >= parse_release(start)) and (not end or release <= parse_release(end))
    }
