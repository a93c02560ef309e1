#!/usr/bin/env python3
"""Compare capilint's rendering of an Ansible project's templates with that of ansible-playbook, byte for byte.

The project's `rendered.txt`, which `cargo test` compares with, must be current too.
"""

import argparse
import difflib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def real_rendering(project: Path) -> str:
    """The play writes each template to the folder `output`, on this machine."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "output")
        output.mkdir()
        variables = ["-e", f"output={output}", "-e", f"ansible_python_interpreter={sys.executable}"]
        homes = {"ANSIBLE_HOME": scratch, "ANSIBLE_REMOTE_TMP": scratch}
        command = ["ansible-playbook", "-i", "inventory/hosts.ini", *variables, "site.yml"]
        run = subprocess.run(command, cwd=project, env=os.environ | homes, input="", capture_output=True, text=True)
        if run.returncode != 0:
            sys.exit(run.stdout + run.stderr)
        return "".join(file.read_text() for file in sorted(output.iterdir()))


def own_rendering(binary: Path, project: Path) -> str:
    command: list[str | Path] = [binary.resolve(), "render", "--builds", "roles"]
    text = subprocess.run(command, cwd=project, stdout=subprocess.PIPE, text=True, check=True).stdout
    return re.sub(r"^(---|# roles/.*)\n", "", text, flags=re.MULTILINE)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("project", type=Path)
    parser.add_argument("--update", action="store_true", help="write rendered.txt from Ansible's output")
    arguments = parser.parse_args()
    real, stored = real_rendering(arguments.project), arguments.project / "rendered.txt"
    if arguments.update:
        stored.write_text(real)
    failed = 0
    for name, other in (
        ("capilint", own_rendering(arguments.binary, arguments.project)),
        (stored.name, stored.read_text()),
    ):
        lines = [side.splitlines(keepends=True) for side in (real, other)]
        sys.stdout.writelines(difflib.unified_diff(lines[0], lines[1], "ansible", name, n=1))
        failed += real != other
    print(f"{len(real.splitlines())} lines compared, {failed} differences")
    return 1 if failed or not real else 0


if __name__ == "__main__":
    sys.exit(main())
