from_role_variables: role
