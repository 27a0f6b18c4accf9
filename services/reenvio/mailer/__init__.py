"""The mailer role, which tells sellers of outages by mail."""
