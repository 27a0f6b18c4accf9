"""A package, so that its servers stop with its last test. Idle ones would slow the rest of the run."""
