"""The experiments behind the pages: plain functions in, frozen dataclasses out."""
