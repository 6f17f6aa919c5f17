"""Boot, the main loop, jobs, stored records, commands and the contest entry."""
