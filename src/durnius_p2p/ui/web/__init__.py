"""The card table in a browser: a server on loopback, and in `static/` the page that it serves."""
