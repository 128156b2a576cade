"""Compiled kernels and their drivers. Private: use `doudizhu_engine.advice`."""
