- ansible.builtin.template:
    src: "{{ item }}.j2"
    dest: "{{ output }}/{{ item }}"
  loop: [expressions, statements, stripped, variables]
