from_all: all
from_parent: all
from_role_variables: all
replaced_map: {b: 2}
