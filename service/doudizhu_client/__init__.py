"""A client for the Dou Dizhu advisor service."""
