"""Optional passes on word form. Leaving one out never changes a program's result."""
