"""Accounts, keys and endpoints, folded from their topic into memory. Also tokens, and writing the audit."""
