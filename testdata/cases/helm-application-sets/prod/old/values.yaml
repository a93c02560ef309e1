replicas: 6
