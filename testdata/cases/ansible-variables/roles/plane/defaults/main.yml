services: every-inventory-replaces-this
pods: 10.8.0.0/16
release: a-task-replaces-this
token: ""
is_legacy: false
