"""A published version, or a whole app, as files that leave Maquette."""
