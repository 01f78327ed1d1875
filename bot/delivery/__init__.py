"""The only place that sends, edits or deletes a message, with every fallback."""
