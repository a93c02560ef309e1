resources: [../../parts/control-planes/new]
