"""Transport only: TLS and WebSocket links, dialling, and mDNS, on trio."""
