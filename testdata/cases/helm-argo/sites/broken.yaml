replicas: 3
 version: a # error yaml-syntax
