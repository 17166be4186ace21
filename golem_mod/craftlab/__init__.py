"""Craft Lab: a flat block world behind the Pi API, with a browser view. It knows no golems."""

from golem_mod.craftlab.entities import Player
from golem_mod.craftlab.lab import Lab

__all__ = ["Lab", "Player"]
