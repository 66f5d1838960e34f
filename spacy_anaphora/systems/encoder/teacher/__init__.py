"""A mention ranker over a pretrained encoder. Only this package imports PyTorch."""
