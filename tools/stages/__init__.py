"""Makes and measures the campaign's stages. docs/stages.md says how to use it."""
