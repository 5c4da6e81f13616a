"""The passing of game time: the simulator, and the forecasts and offers that come from it."""
