from_playbook: playbook
