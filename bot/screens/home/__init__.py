"""The panel, and what a visit reads first."""
