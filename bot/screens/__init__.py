"""State in, embeds and components out. Screens make the sentences, and do no I/O."""
