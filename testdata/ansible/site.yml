- hosts: planes
  gather_facts: false
  connection: local
  roles: [plane]
