from_child: planes
from_playbook: inventory
from_host: planes
