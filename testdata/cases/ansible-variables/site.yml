- hosts: planes
  vars_files: [settings.yml]
  roles: [plane]
