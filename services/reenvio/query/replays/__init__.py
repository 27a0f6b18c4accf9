"""Running replays: sending again, a page at a time, what was not delivered in a window of time."""
