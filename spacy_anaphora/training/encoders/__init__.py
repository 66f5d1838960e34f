"""Training the teacher and the student. It needs the `teach` extra.

`lessons` turns corpora into arrays, `trainer` learns from those, and `freezing` turns the student
into an ONNX graph and a thinc head.
"""
