"""The day's work: digging, gathering, the wall and the workshops."""
