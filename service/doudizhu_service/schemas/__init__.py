"""The shapes of requests and responses, from which the OpenAPI description is generated."""
