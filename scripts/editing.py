"""Type into a file through the language server, and measure what each keystroke costs."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any


class Server:
    def __init__(self, binary: Path, root: Path) -> None:
        self.process = subprocess.Popen([binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
        self.send("initialize", {"rootUri": root.as_uri(), "capabilities": watching}, id=1)
        self.send("initialized", {})

    def send(self, method: str, params: Any, **envelope: int) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **envelope}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def next_diagnostics(self) -> list[Any]:
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            message = json.loads(self.process.stdout.read(length))
            if message.get("method") == "textDocument/publishDiagnostics":
                return list(message["params"]["diagnostics"])

    def megabytes(self) -> float:
        """What is resident now. It needs Linux."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def keystrokes(binary: Path, root: Path, count: int) -> tuple[float, float, float]:
    """The median seconds of a keystroke, and the megabytes after a tenth of them and after all."""
    file = next(path for path in sorted(root.rglob("*.yaml")) if "\nkind: KubeadmControlPlane\n" in path.read_text())
    text, uri = file.read_text(), file.as_uri()
    server = Server(binary, root)
    server.send("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 0, "text": text}})
    server.next_diagnostics()
    seconds, early = [], 0.0
    for version in range(1, count + 1):
        # Each text is new, and every other one has an even etcd.
        typed = text.replace("\nspec:\n", f"\nspec: # {version}\n", 1)
        typed = "".join(
            f"  replicas: {3 + version % 2}\n" if line.startswith("  replicas:") else line
            for line in typed.splitlines(keepends=True)
        )
        start = time.perf_counter()
        change = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": typed}]}
        server.send("textDocument/didChange", change)
        found = server.next_diagnostics()
        seconds.append(time.perf_counter() - start)
        assert len(found) == version % 2, found
        if version == count // 10:
            early = server.megabytes()
    late = server.megabytes()
    server.process.communicate()
    return statistics.median(seconds), early, late
