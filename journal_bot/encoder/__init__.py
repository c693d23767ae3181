"""The local language model that both reading and search are built on."""
