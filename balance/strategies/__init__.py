"""How the scripted players make each kind of decision, one module for each."""
