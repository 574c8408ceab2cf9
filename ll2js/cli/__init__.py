"""The `ll2js` command."""
