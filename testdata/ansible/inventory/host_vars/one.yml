from_host: one
