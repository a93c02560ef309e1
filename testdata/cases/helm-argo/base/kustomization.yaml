resources: [control-plane.yaml]
