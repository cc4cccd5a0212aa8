"""Fits a small System-1 model to rows from `errant export`. Run `python -m train --help`."""
