"""The converted model's shape, and the files in its folder."""

WIDTH = 768
# Of twelve. The last ones are specialised in paraphrase, and match situations to lessons no better.
LAYERS = 8
EARLY_LAYERS = 3  # after these, a token's state is still mostly its own word
# In each later layer, these get a trained low-rank correction: two small matrices, given at each
# run, so that a release with a new one needs no new download.
TUNED = (
    "attention.self.query",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)

PIECES = "sentencepiece.bpe.model"
GRAPH = "encoder.onnx"
TABLE = "tokens.bin"
ROW = [("scale", "<f4"), ("values", "i1", WIDTH)]  # of the table, as a numpy type
