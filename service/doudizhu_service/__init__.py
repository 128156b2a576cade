"""The HTTP service. Its contract is the API itself; `app.create_app` makes the WSGI application."""
