"""The game's rules, one system to a file. An action makes all its checks before any change."""
