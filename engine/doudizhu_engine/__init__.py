"""The rules of Dou Dizhu as a typed library."""
