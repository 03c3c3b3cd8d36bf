"""Arguments, and the one place where failures become advice and exit statuses."""
