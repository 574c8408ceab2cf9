"""What the tests, the suites and the benchmark share: compilers, engines, Debian sources and a build cache."""
