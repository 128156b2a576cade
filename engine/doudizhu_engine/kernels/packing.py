"""Weights packed two to a lane, as `vectors` reads them."""

import numpy as np

from doudizhu_engine.kernels.jit import Array

LANES = 8  # floats in one running sum
BYTE_OFFSET = 128  # keeps a low byte positive, so that it borrows nothing from the high one
_LARGEST_BYTE = 127  # a 16-bit sum then holds 256 of the largest, and far more of any real mix


def to_bytes(values: Array) -> tuple[Array, Array]:
    """One byte a weight, and each column's scale."""
    scale = np.maximum(np.maximum(values.max(axis=0), -values.min(axis=0)), 1e-9) / _LARGEST_BYTE
    return np.rint(values / scale).astype(np.int8), scale


def pack_embedding(values: Array) -> tuple[Array, Array]:
    """`to_bytes`, two to a lane. High bytes hold the first half of the columns."""
    rounded, scale = to_bytes(values)
    high, low = np.hsplit(rounded, 2)
    return (high.astype(np.int16) << 8) + low + BYTE_OFFSET, scale


def pack_dense(values: Array) -> Array:
    """The top 16 bits of each float. High halves hold the even runs of `LANES` columns.

    A whole word is read as its high weight, so that half is rounded with the low one in place.
    """
    bits = np.ascontiguousarray(values, np.float32).view(np.int32).reshape(-1, 2, LANES)
    low = (bits[:, 1] + 0x8000) >> 16 & 0xFFFF
    size = np.maximum((bits[:, 0] & 0x7FFFFFFF) + 0x8000 - low, 0) >> 16 << 16
    sign = bits[:, 0] >> 31 << 31
    return (sign | size | low).reshape(len(values), -1)
