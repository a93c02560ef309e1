#!/usr/bin/env python3
"""Compare capilint's CEL and policies with the kube-apiserver on PATH.

It starts etcd and kube-apiserver on loopback, and stops them again.
"""

import argparse
import contextlib
import http.client
import json
import re
import secrets
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

Json = dict[str, Any]
TESTDATA = Path(__file__).resolve().parent.parent / "testdata"
ADMISSION = "admissionregistration.k8s.io/v1"
WAIT_SECONDS = 120


@dataclass
class Answer:
    is_accepted: bool
    text: str
    warnings: list[str]


@dataclass
class Server:
    port: int
    token: str
    certificate: Path

    def ask(self, method: str, path: str, body: Json | None = None) -> Answer:
        context = ssl.create_default_context(cafile=self.certificate)
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        with contextlib.closing(http.client.HTTPSConnection("127.0.0.1", self.port, context=context)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            return Answer(response.status < 300, response.read().decode(), response.headers.get_all("Warning", []))

    def create(self, manifest: Json, *, is_dry: bool = False) -> Answer:
        version, namespace = manifest["apiVersion"], manifest["metadata"].get("namespace")
        path = f"/apis/{version}" if "/" in version else f"/api/{version}"
        path += f"/namespaces/{namespace}" if namespace else ""
        return self.ask("POST", f"{path}/{plural(manifest['kind'])}" + ("?dryRun=All" if is_dry else ""), manifest)

    def must_create(self, manifest: Json) -> None:
        answer = self.create(manifest)
        if not answer.is_accepted:
            raise SystemExit(f"the server refuses {manifest['kind']} {manifest['metadata']['name']}: {answer.text}")


def plural(kind: str) -> str:
    return re.sub("y$", "ie", kind.lower()) + "s"


def wait_for(what: str, is_done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if is_done():
                return
        time.sleep(0.3)
    raise SystemExit(f"gave up waiting for {what}")


@contextlib.contextmanager
def running(command: list[str]) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


@contextlib.contextmanager
def api_server(folder: Path) -> Iterator[Server]:
    with contextlib.ExitStack() as sockets:
        listeners = [sockets.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        client, peer, secure = (listener.getsockname()[1] for listener in listeners)
    server = Server(secure, secrets.token_hex(), folder / "apiserver.crt")
    (folder / "tokens").write_text(f"{server.token},admin,admin,system:masters\n")
    key = folder / "accounts.key"
    subprocess.run(["openssl", "genrsa", "-out", key, "2048"], check=True, capture_output=True)
    store = f"http://127.0.0.1:{client}"
    etcd = (
        f"etcd --listen-client-urls={store} --advertise-client-urls={store} --listen-peer-urls=http://127.0.0.1:{peer}"
    )
    flags = {
        "etcd-servers": store,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "endpoint-reconciler-type": "none",
        "secure-port": secure,
        "cert-dir": folder,
        "token-auth-file": folder / "tokens",
        "service-account-issuer": "https://issuer.invalid",
        "service-account-key-file": key,
        "service-account-signing-key-file": key,
    }
    with (
        running([*etcd.split(), f"--data-dir={folder}/etcd"]),
        running(["kube-apiserver", *(f"--{name}={value}" for name, value in flags.items())]),
    ):
        wait_for("kube-apiserver", lambda: server.ask("GET", "/readyz").is_accepted)
        yield server


def definition(api_version: str, kind: str, spec: Json) -> Json:
    group, version = api_version.split("/")
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural(kind)}.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural(kind)},
            "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
        },
    }


def lint(binary: Path, manifests: list[Json], *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = [binary, "--format", "json", "--allow-empty", *arguments, "-"]
    return subprocess.run(command, input=yaml.safe_dump_all(manifests), capture_output=True, text=True, check=False)


def findings(run: subprocess.CompletedProcess[str]) -> list[Json]:
    if run.returncode > 1:
        raise SystemExit(run.stderr)
    return list(json.loads(run.stdout)["findings"])


def class_with(schema: Json) -> Json:
    def holder(group: str, kind: str) -> Json:
        return {"templateRef": {"apiVersion": f"{group}.cluster.x-k8s.io/v1beta2", "kind": kind, "name": "a"}}

    spec = {
        "infrastructure": holder("infrastructure", "AcmeClusterTemplate"),
        "controlPlane": holder("controlplane", "AcmeControlPlaneTemplate"),
        "variables": [{"name": "a", "required": False, "schema": {"openAPIV3Schema": schema}}],
    }
    return {"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "ClusterClass", "metadata": {"name": "a"}, "spec": spec}


def compare_rules(binary: Path, server: Server, data: Json) -> Iterator[tuple[str, object, object]]:
    """A class variable's rule is compiled and run as a CRD's is. A `default` is a value that must pass it."""
    for rule in data["rules"]:
        schema = data["schema"] | {"x-kubernetes-validations": [{"rule": rule}]}
        for question, asked in [("compiles", schema), ("holds", schema | {"default": data["value"]})]:
            theirs = server.create(definition("example.com/v1", "Sample", asked), is_dry=True).is_accepted
            yield f"`{rule}` {question}", not findings(lint(binary, [class_with(asked)])), theirs


def policy_with(name: str, expression: str) -> Json:
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]}
    spec = {"matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": expression}]}
    return {"apiVersion": ADMISSION, "kind": "ValidatingAdmissionPolicy", "metadata": {"name": name}, "spec": spec}


def compare_compiling(binary: Path, server: Server, data: Json, folder: Path) -> Iterator[tuple[str, object, object]]:
    for expression in data["validations"]:
        policy = policy_with("sample", expression)
        (folder / "policy.yaml").write_text(yaml.safe_dump(policy))
        ours = lint(binary, [], "--policies", folder / "policy.yaml").returncode == 0
        yield f"`{expression}` compiles in a policy", ours, server.create(policy, is_dry=True).is_accepted


def install(server: Server, manifests: list[Json]) -> None:
    """Every binding only warns, since a denial shows just the first policy that fails."""
    manifests = [*manifests, policy_with("last", "false")]
    bindings = [manifest for manifest in manifests if manifest["kind"].endswith("Binding")]
    for manifest in manifests:
        if manifest in bindings:
            continue
        server.must_create(manifest)
        name = manifest["metadata"]["name"]
        is_bound = any(binding["spec"]["policyName"] == name for binding in bindings)
        if manifest["apiVersion"] == ADMISSION and not is_bound:
            bindings.append(manifest | {"kind": "ValidatingAdmissionPolicyBinding", "spec": {"policyName": name}})
    for binding in bindings:
        server.must_create(binding | {"spec": binding["spec"] | {"validationActions": ["Warn"]}})
    probe = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "probe", "namespace": "default"}}
    wait_for("the policies", lambda: bool(server.create(probe, is_dry=True).warnings))


def compare_verdicts(binary: Path, server: Server) -> Iterator[tuple[str, object, object]]:
    case = TESTDATA / "cases" / "policies"
    objects = list(yaml.safe_load_all((case / "objects.yaml").read_text()))
    for api_version, kind in {(manifest["apiVersion"], manifest["kind"]) for manifest in objects}:
        crd = definition(api_version, kind, {"type": "object", "x-kubernetes-preserve-unknown-fields": True})
        server.must_create(crd)
    install(server, list(yaml.safe_load_all((case / "policies.yaml").read_text())))
    for manifest in objects:
        wait_for(manifest["kind"], lambda asked=manifest: server.create(asked, is_dry=True).is_accepted)  # type: ignore[misc]
        warnings = " ".join(server.create(manifest, is_dry=True).warnings)
        theirs = sorted(re.findall(r"ValidatingAdmissionPolicy '([^']+)'", warnings))
        found = findings(lint(binary, [manifest], "--policies", case / "policies.yaml"))
        ours = sorted(finding["rule"].removeprefix("policy/") for finding in found)
        yield f"{manifest['kind']} {manifest['metadata']['name']} breaks", ours, theirs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    binary = parser.parse_args().binary
    data = yaml.safe_load((TESTDATA / "server" / "expressions.yaml").read_text())
    with tempfile.TemporaryDirectory() as folder, api_server(Path(folder)) as server:
        answers = [
            *compare_rules(binary, server, data),
            *compare_compiling(binary, server, data, Path(folder)),
            *compare_verdicts(binary, server),
        ]
    differences = [f"{question}: {ours} here, {theirs} there" for question, ours, theirs in answers if ours != theirs]
    print(*differences, f"{len(answers)} verdicts compared with kube-apiserver, {len(differences)} differ", sep="\n")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
