"""The passes that bring word form into a shape that JavaScript can express and that engines accept."""
