"""An unofficial scorekeeper for the card game L.A.M.A."""

__version__ = "2.0.0"
