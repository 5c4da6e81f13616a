"""The screens that say why something was not done."""
