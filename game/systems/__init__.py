"""The rules, one system to a file. An action makes all its checks before it changes anything."""
