"""A decision journal: record, review, keep a card, recall the lesson."""

import os

# Our matrices are small, and numpy's idle threads would spin on the encoder's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
