replicas: 4
