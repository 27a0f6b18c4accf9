"""Making one POST: the request, the connection, the address guard and the meaning of the answer."""
