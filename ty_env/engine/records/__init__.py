"""The flat records that hold a battle, and the codes stored in them."""
