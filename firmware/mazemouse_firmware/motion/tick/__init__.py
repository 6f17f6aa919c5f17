"""What runs on the hard timer: integers under 2**30, and no allocation."""
