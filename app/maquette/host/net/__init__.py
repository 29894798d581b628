"""What an app may reach outside, and the secrets that go with it. Chromium itself has no network."""
