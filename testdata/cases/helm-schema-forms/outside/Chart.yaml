apiVersion: v2
name: outside
version: 1.0.0
