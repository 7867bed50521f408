"""What all the servers share."""
