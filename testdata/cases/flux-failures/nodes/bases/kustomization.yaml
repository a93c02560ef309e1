resources:
  - node.yaml
  - ../shared # error flux-build: ignore rules
  - ../gone # error kustomize-build: no such file
