"""The backend: drafts, builds, outcomes and the chat. It imports no Qt."""
