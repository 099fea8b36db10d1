"""Many runs: their execution, statistics and reports, and the published experiments."""
