"""A person's journal: its entries, what is due when, and who may use it."""
