"""The panel (the /status screen), and the screens that it leads to first."""
