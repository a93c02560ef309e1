#!/usr/bin/env python3
"""Run docs/adopting.md and the editors' recipes as they are written, in a scratch repository.

Needs capilint, git and nvim on PATH, and Python with PyYAML and jsonschema.
"""

import json
import os
import pty
import subprocess
import tempfile
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parent.parent
HEALTHY = (ROOT / "testdata" / "healthy" / "cluster-v1beta2.yaml").read_text()
EVEN = HEALTHY.replace("replicas: 3", "replicas: 4")
FIXABLE = HEALTHY.replace('"4294967296"', "4294967296")


def blocks(page: str, language: str) -> list[str]:
    fenced = (ROOT / "docs" / page).read_text().split("```")[1::2]
    return [block.removeprefix(f"{language}\n") for block in fenced if block.startswith(f"{language}\n")]


def run(script: str, code: int = 0) -> str:
    done = subprocess.run(["bash", "-e", "-c", script], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == code, f"{script}exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def write(name: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def adopt() -> None:
    run("git init -q && git config user.name capilint && git config user.email capilint@example.com")
    write("clusters/prod/edge.yaml", EVEN)
    write("clusters/test/edge.yaml", FIXABLE)
    write("clusters/lab/edge.yaml", HEALTHY.replace("replicas: 3", "replicas: ${CONTROL_PLANE_MACHINE_COUNT}"))
    write("archive/edge.yaml", EVEN)
    *steps, in_ci = blocks("adopting.md", "sh")
    run(in_ci, code=1)
    outputs = [run(step) for step in steps]
    assert "2 error[etcd-quorum]" in outputs[0], outputs[0]
    assert Path("clusters/test/edge.yaml").read_text() == HEALTHY
    assert "in the baseline" in run(in_ci)
    write("clusters/test/edge.yaml", EVEN)
    assert "1 error, 0 warnings" in run(in_ci, code=1)


def check_schema() -> None:
    validator = jsonschema.Draft202012Validator(json.loads((ROOT / "capilint.schema.json").read_text()))
    for config in [Path(".capilint.yaml"), ROOT / "testdata" / "config" / "first-release.yaml"]:
        # PyYAML would read `off` as a boolean, which editors and capilint do not.
        validator.validate(yaml.safe_load(config.read_text().replace(": off", ": 'off'")))
    for faulty in ["excludes: []", "rules: {etcd-qorum: error}", "overrides: [{vars: {}}]"]:
        assert not validator.is_valid(yaml.safe_load(faulty)), faulty


def check_editors() -> None:
    write("init.lua", blocks("integrations.md", "lua")[0])
    steps = f"+luafile {ROOT / '.ci' / 'neovim.lua'}"
    homes = {f"XDG_{kind}_HOME": str(Path("neovim").resolve()) for kind in ["CACHE", "DATA", "STATE"]}
    neovim = ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", steps]
    subprocess.run(neovim, stdin=subprocess.DEVNULL, env=os.environ | homes, check=True, timeout=300)
    assert Path("clusters/test/edge.yaml").read_text() == EVEN


def on_a_terminal(script: str) -> str:
    """What a command writes to a terminal on its stderr."""
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    subprocess.run(["bash", "-c", f"{script}; echo end >&2"], stdout=subprocess.DEVNULL, stderr=theirs, env=environment)
    written = b""
    while not written.endswith(b"end\r\n"):
        written += os.read(ours, 1 << 16)
    return written.decode().removesuffix("end\r\n")


def check_progress() -> None:
    write("cluster.yaml", HEALTHY)
    slow = "(sleep 2; cat cluster.yaml) | capilint -"
    shown = on_a_terminal(slow)
    assert "capilint: reading" in shown and shown.endswith("\r\x1b[K"), repr(shown)
    assert on_a_terminal(f"{slow} -q") == ""


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for check in [adopt, check_schema, check_editors, check_progress]:
            check()
            print(f"ok: {check.__name__}")
