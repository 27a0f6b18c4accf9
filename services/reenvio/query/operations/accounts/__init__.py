"""Accounts, their keys and delivery windows, and formats."""
