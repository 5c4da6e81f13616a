"""Crash and load tests of the real bot process that are too slow for the test suite."""
