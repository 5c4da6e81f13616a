"""The refuge: halls cut below the mine, where villagers shelter and can be sealed in for good."""
