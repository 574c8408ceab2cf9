"""Human-readable reports: the size of each part of the output, and a function's IR after every pass."""
