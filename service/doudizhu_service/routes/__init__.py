"""What each route does with a validated request. Nothing here knows of Flask."""
