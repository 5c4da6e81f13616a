"""The slash commands and button handlers, in one file for each command or group of commands.

A command builds a route (what a button means, as typed data) and calls the same `@handles` method
that the button would. The method reads or changes the run through `visits`, and shows one screen.
"""
