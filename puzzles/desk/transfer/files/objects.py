from solver.formats.objects import read, starts_as_json

__all__ = ["read", "starts_as_json"]
