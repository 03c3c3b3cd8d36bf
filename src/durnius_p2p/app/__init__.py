"""The only place that joins the session, the screens, the network, the disk and the clock on a computer."""
