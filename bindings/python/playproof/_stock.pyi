"""The built-in games. Importing it registers them, and it has no names of its own."""
