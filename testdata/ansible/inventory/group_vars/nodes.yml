from_parent: nodes
from_child: nodes
