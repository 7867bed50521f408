"""Training. Everything here needs the `train` extra; docs/training.md is the guide."""
