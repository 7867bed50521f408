"""The scenarios of Force Eagle's War, and what may be laid over them."""
