"""Runs replays, which resend the undelivered events of a time window, a page at a time."""
