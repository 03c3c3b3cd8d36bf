"""Past deals: what their logs prove, each position, and the review."""
