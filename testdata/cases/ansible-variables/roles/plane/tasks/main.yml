- ansible.builtin.set_fact:
    release: "{{ installed.stdout }}"
- ansible.builtin.template: {src: init.yaml.j2, dest: /etc/kubeadm.yaml}
- ansible.builtin.template: {src: indented.yaml.j2, dest: /etc/other.yaml, lstrip_blocks: true}
- ansible.builtin.copy:
    dest: /etc/reset.yaml
    content: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ResetConfiguration
      criSocket: {{ socket }}
      forse: true # error unknown-field
