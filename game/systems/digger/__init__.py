"""The digger, who is the player's character: work by hand, skills, looks, death and heirs."""
