"""Screens for everyday actions: digging, gathering, building, crafting and raising the wall."""
