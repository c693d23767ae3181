"""The recorder and the reviewer: a message in, replies out. They know no front end."""
