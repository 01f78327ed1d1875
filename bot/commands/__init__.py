"""Slash commands and buttons. Each turns an interaction into an intent, and shows the result."""
