services: the-group-replaces-this
