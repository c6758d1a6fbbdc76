"""What client and server say to each other. docs/protocol.md describes it for other programs."""
