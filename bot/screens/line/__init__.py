"""Screens about a line (one run's succession of diggers): callings, deaths, heirs and new runs."""
