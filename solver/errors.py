class SolverError(Exception):
    """Base of every error the solver raises. The message is fit to show to a person."""


class BoardError(SolverError, ValueError):
    """The input is not a board, or names a cell that the board lacks."""


class OptionError(SolverError, ValueError):
    """An unknown method or goal."""


class BudgetExceeded(SolverError):
    """A search would visit more states than it was allowed."""


class GenerationError(SolverError):
    """No board fits the request."""


class ProofError(SolverError):
    """A certificate does not prove what it claims."""
