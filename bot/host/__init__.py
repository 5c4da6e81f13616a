"""Between the running bot and whoever hosts it. They speak through files beside the database."""
