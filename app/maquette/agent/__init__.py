"""The chat: providers, context, tools and turns."""
