#!/usr/bin/env python3
"""Write the files by which the recipes find a release's builds and check them.

SHA256SUMS has every archive and wheel. wheels.txt is a pip requirements file that picks the wheel
of the machine that reads it. COMMIT lets the action use the release when it is pinned by commit.
"""

import argparse
import hashlib
from pathlib import Path

# By words of a wheel's platform tag.
SYSTEMS = {"linux": "linux", "macosx": "darwin", "win": "win32"}
MACHINES = {"x86_64": "x86_64", "aarch64": "aarch64", "arm64": "arm64", "amd64": "AMD64"}


def marker(wheel: Path) -> str:
    platform = wheel.stem.rpartition("-")[2]
    system = next(name for word, name in SYSTEMS.items() if word in platform)
    machine = next(name for word, name in MACHINES.items() if platform.endswith(word))
    return f'sys_platform == "{system}" and platform_machine == "{machine}"'


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the archives and wheels")
    parser.add_argument("url", help="where they will be downloaded from")
    parser.add_argument("commit")
    args = parser.parse_args()
    wheels = sorted(args.folder.glob("*.whl"))
    builds = [*sorted(args.folder.glob("*.tar.gz")), *wheels]
    (args.folder / "SHA256SUMS").write_text("".join(f"{digest(build)}  {build.name}\n" for build in builds))
    (args.folder / "wheels.txt").write_text(
        "".join(f"capilint @ {args.url}/{wheel.name}#sha256={digest(wheel)} ; {marker(wheel)}\n" for wheel in wheels)
    )
    (args.folder / "COMMIT").write_text(f"{args.commit}\n")


if __name__ == "__main__":
    main()
