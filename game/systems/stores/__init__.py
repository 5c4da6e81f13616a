"""Materials, food and water. Nothing else moves them."""
