"""Sending again: pings, retries, resends and replays."""
