"""What the dashboard and the console share: the request handler, sign-ins, templates, styles and texts."""
