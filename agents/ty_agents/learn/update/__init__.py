"""The parts of an update: minibatches, and what a network makes of them."""
