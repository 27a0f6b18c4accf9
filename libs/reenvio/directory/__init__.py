"""Accounts, keys and endpoints, folded from their topic into memory."""
