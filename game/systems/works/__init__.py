"""Buildings, machines and the workshop."""
