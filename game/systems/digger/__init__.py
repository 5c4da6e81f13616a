"""The digger: shifts, skills, looks, and what a death leaves."""
