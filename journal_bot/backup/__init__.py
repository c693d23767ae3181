"""Daily snapshots, and going back to one."""
