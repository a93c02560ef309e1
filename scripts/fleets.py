"""Write the inputs that the benchmark measures, from the healthy test manifests."""

from collections.abc import Iterator
from pathlib import Path

HEALTHY = Path(__file__).resolve().parent.parent / "testdata" / "healthy"
FAULT_EVERY = 50
FILES_PER_FOLDER = 100
APPLICATION_SET = """apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: sites}
spec:
  goTemplate: true
  generators:
    - git:
        files: [{path: team-*/*.yaml}]
  template:
    metadata:
      name: '{{ trimSuffix ".yaml" .path.filename }}'
    spec:
      source:
        path: chart
        helm:
          valueFiles: ["/{{ .path.path }}/{{ .path.filename }}"]
"""
UNRELATED_CRD = """apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: infrastructure.cluster.x-k8s.io
  names: {kind: RackCluster}
  versions:
    - {name: v1beta1, served: true, schema: {openAPIV3Schema: {type: object}}}
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def replicas(index: int) -> int:
    """Every fiftieth control plane has an even replica count."""
    return 4 if index % FAULT_EVERY == FAULT_EVERY - 1 else 3


def whole_clusters(count: int) -> Iterator[tuple[str, str]]:
    """The place and the text of each cluster, of nine objects."""
    cluster, control_plane, pool, bootstrap, health = (HEALTHY / "cluster-v1beta2.yaml").read_text().split("---\n")
    pools = [
        f"{pool}---\n{bootstrap}".replace("workers", name).replace("general", name) for name in ("general", "gpu", "io")
    ]
    whole = "---\n".join([cluster, control_plane, *pools, health])
    for index in range(count):
        text = whole.replace("edge", f"edge-{index}").replace("replicas: 3", f"replicas: {replicas(index)}")
        text = text.replace("192.0.2.10", f"198.18.{index // 250}.{index % 250 + 1}")
        yield f"team-{index // FILES_PER_FOLDER}/edge-{index}", text


def clusters(folder: Path, count: int) -> None:
    """A whole cluster in each file."""
    for place, text in whole_clusters(count):
        write(folder / f"{place}.yaml", text)


def split_clusters(folder: Path, count: int) -> None:
    """A folder for each cluster, and a file for each object."""
    for place, text in whole_clusters(count):
        for index, document in enumerate(text.split("---\n")):
            write(folder / place / f"{index}.yaml", document)


def releases(folder: Path, count: int) -> None:
    """The same clusters from one chart, an Argo CD ApplicationSet and a file of values each."""
    _, text = next(whole_clusters(1))
    text = text.replace("{{", "{{ `{{` }}").replace("edge-0", "{{ .Release.Name }}")
    text = text.replace("replicas: 3", "replicas: {{ .Values.replicas }}").replace("198.18.0.1", "{{ .Values.host }}")
    write(folder / "chart" / "Chart.yaml", "apiVersion: v2\nname: cluster\nversion: 1.0.0\n")
    write(folder / "chart" / "templates" / "cluster.yaml", text)
    write(folder / "sites.yaml", APPLICATION_SET)
    for index in range(count):
        values = f"host: 198.18.{index // 250}.{index % 250 + 1}\nreplicas: {replicas(index)}\n"
        write(folder / f"team-{index // FILES_PER_FOLDER}" / f"edge-{index}.yaml", values)


def topologies(folder: Path, count: int) -> None:
    """Topology Clusters on one class."""
    write(folder / "classes" / "standard.yaml", (HEALTHY / "class.yaml").read_text())
    cluster = (HEALTHY / "topology.yaml").read_text()
    for index in range(count):
        text = cluster.replace("store", f"store-{index}").replace("replicas: 3", f"replicas: {replicas(index)}")
        write(folder / f"team-{index // FILES_PER_FOLDER}" / f"store-{index}.yaml", text)


def overlays(folder: Path, count: int) -> None:
    """Kustomize overlays on one base."""
    write(folder / "base" / "cluster.yaml", (HEALTHY / "cluster-v1beta2.yaml").read_text())
    write(folder / "base" / "kustomization.yaml", "resources: [cluster.yaml]\n")
    for index in range(count):
        overlay = folder / "sites" / f"site-{index}"
        write(
            overlay / "kustomization.yaml",
            f"namespace: site-{index}\nresources: [../../base]\npatches:\n  - path: size.yaml\n",
        )
        write(
            overlay / "size.yaml",
            "apiVersion: controlplane.cluster.x-k8s.io/v1beta2\nkind: KubeadmControlPlane\n"
            f"metadata:\n  name: edge-control-plane\n  namespace: fleet\nspec:\n  replicas: {replicas(index)}\n",
        )
