"""What a whole server sees, and what its admins set."""
