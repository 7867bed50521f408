"""The browser game, the replay viewer and the HTTP advice server."""
