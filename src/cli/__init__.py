"""The command line: each module parses a group of commands, calls the api, and renders."""
