"""The passing of game time: the simulator, and the forecasts and advice that come from it."""
