from_defaults: defaults
from_inventory: defaults
replaced_map: {a: 1}
release: 1.34.1
short_release: 1.30
is_on: yes
letter: y
mode: 0644
nothing: null
endpoint: "api.{{ domain }}:{{ port }}"
domain: example.com
names: [b, A, "{{ domain }}", b]
same_names: "{{ names }}"
arguments:
  v: 2
  profiling: false
  audit-log-path: /var/log/audit.log
volumes:
  - {name: audit, hostPath: /var/log, readOnly: true, modes: [1, "2"], note: "a: b", empty: {}}
  - {name: "true", hostPath: /etc}
