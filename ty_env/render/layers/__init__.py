"""The parts of a picture, which `scene` puts together."""
