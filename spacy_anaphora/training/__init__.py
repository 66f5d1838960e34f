"""From corpora to a packaged pipeline: preparing data, distilling, assembling and shipping."""
