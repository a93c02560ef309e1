range: 10.96.0.0/40 # warning address-range
services: "{{ range }}"
