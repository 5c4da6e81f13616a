"""The life of a line: callings, deaths, heirs and new runs."""
