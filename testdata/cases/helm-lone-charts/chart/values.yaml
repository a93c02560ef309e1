replicas: 3
format: ""
nodes: ""
