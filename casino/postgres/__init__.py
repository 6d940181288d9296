"""Django's PostgreSQL backend, made to ride out a server that goes away."""
