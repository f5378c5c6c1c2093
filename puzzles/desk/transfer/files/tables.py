from solver.formats.tables import HEADER_WITHIN, SEPARATORS, Header, find_header, read

__all__ = ["HEADER_WITHIN", "SEPARATORS", "Header", "find_header", "read"]
