"""Wheel encoders."""
