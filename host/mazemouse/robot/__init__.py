"""A robot on a port: the link, deploying and bring-up."""
