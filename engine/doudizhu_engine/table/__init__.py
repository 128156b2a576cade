"""From what a seat says it can see to one checked position."""

from doudizhu_engine.table.bidding import read_auction
from doudizhu_engine.table.fields import Table
from doudizhu_engine.table.reading import read_table

__all__ = ["Table", "read_auction", "read_table"]
