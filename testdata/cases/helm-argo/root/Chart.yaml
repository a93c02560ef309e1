apiVersion: v2
name: root
version: 1.0.0
