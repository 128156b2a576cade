"""The HTTP benchmark, and the servers and traffic that it shares with the tests."""
