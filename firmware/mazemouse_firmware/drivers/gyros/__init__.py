"""Gyros."""
