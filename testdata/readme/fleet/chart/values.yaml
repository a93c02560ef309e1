version: v1.34.1
controlPlanes: 3
