"""The refuge: its halls, those who go down into it, and its door."""
