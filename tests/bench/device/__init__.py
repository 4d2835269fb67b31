"""What the benchmarks on an emulated board share. See docs/programming/benchmarks.md."""
