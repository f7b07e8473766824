"""What every layer leans on: input checks, progress, threads, numba, and the style of figures."""
