"""One-off effects, and those that hold for some dawns. The tables say which."""
