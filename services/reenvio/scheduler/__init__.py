"""The scheduler, which takes each retry out of its delay tier when it is due."""
