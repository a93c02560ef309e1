apiVersion: v2
name: pool
version: 1.4.0
