"""Chinese and English text: folding, features, search terms, likeness and masking."""
