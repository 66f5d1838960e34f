"""Mention rankers that read the text with a pretrained encoder: `default` and `transformer`.

Both score pairs as `neural` does, with the encoder's vectors of each mention, after Lee, He, Lewis
and Zettlemoyer (2017), "End-to-end Neural Coreference Resolution". The small one learned from the
large one, after Hinton, Vinyals and Dean (2015), "Distilling the Knowledge in a Neural Network".

pieces        word pieces, and the windows in which a long text is read
frozen        an 8-bit encoder, run by ONNX Runtime
student       the default English model: a head in thinc on a frozen encoder
teacher/      the large encoder with adapters, and its head, in PyTorch

training/encoders trains them.
"""
