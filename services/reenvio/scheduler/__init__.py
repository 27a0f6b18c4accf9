"""Moves waiting attempts through the delay tiers until they are due."""
