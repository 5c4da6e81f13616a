"""Materials, food and water. Only this package changes them, so that summaries add up."""
