"""What the converted model's folder holds."""

WIDTH = 768
PIECES = "sentencepiece.bpe.model"
GRAPH = "encoder.onnx"
TABLE = "tokens.bin"
ROW = [("scale", "<f4"), ("values", "i1", WIDTH)]  # of the table, as a numpy type
