"""The operations that sellers and operators can call. The API and the dashboard share them, and add no rules."""
