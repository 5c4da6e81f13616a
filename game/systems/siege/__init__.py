"""The Maw, and what holds it back."""
