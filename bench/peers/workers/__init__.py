"""One program for each peer, so that each has a process, and so a peak memory, of its own."""
