"""Making one POST: the request, the connection, the address guard and the redaction of the answer."""
