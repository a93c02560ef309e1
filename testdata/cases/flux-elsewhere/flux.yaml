apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system, namespace: flux-system}
spec: {url: "https://git.example.com/acme/fleet.git"}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: vendor, namespace: flux-system}
spec: {url: "https://git.example.com/acme/blueprints.git"}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: other-repository, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: vendor}
  path: ./template
  postBuild: {substitute: {count: '2'}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: root-of-unknown, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: unknown}
  path: ./
  postBuild: {substitute: {count: '2'}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: no-such-folder, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./missing
  postBuild: {substitute: {count: '2'}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: outside, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ../template
  postBuild: {substitute: {count: '2'}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: artifact, namespace: flux-system}
spec:
  sourceRef: {kind: OCIRepository, name: images}
  path: ./template
  postBuild: {substitute: {count: '2'}} # warning etcd-quorum: not Git
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: absent-values, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./template
  postBuild: {substituteFrom: [{kind: ConfigMap, name: absent}]}
