"""Rule options, and the packs that preset them."""
