"""The real replicas and gossip in a simulated world, where one seed decides everything."""
