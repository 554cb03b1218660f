"""An unofficial scorekeeper for the card game L.A.M.A."""
