apiVersion: v2
name: rivals
version: 1.0.0
