"""The Dou Dizhu HTTP service and its command line. Nothing here is a public Python API."""
