"""Set up and run the real Minecraft server. See docs/hosting.md."""
