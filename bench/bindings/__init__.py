"""The benchmark of Embind."""
