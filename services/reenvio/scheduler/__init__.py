"""The scheduler, which moves waiting attempts through the delay tiers until they are due."""
