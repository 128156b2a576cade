"""The playing network: its inputs, its layers and its weights."""
