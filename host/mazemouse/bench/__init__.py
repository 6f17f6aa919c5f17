"""Many runs at once, and how they compare."""
