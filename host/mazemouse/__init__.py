"""The host program: command line, serial client, maze files and pictures."""
