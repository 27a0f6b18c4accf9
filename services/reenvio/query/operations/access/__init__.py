"""Who may do what: keys, tokens, links, roles, rate limits, masking and the audit."""
