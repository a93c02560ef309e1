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
    ordered = sorted(releases)
    return f"{show_release(ordered[0])}..{show_release(ordered[-1])}"


def parse_span(text: str) -> list[Release]:
    first, last = (parse_release(end) for end in text.split(".."))
    return [(first[0], minor) for minor in range(first[1], last[1] + 1)]


def write_rows(history: History, within: Iterable[Release]) -> Iterator[str]:
    """One row per run of equal facts. An end shared with `within` is left open."""
    known = sorted(within)
    runs: list[tuple[Release, Release, str]] = []
    for release, facts in sorted(history.items()):
        if runs and runs[-1][1:] == ((release[0], release[1] - 1), facts):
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
