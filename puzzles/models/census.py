from django.db import models


class Census(models.Model):
    """Every plain board of one size, counted by par."""

    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    # How many boards have par 0, par 1, and so on up to the highest.
    by_par = models.JSONField()

    class Meta:
        verbose_name_plural = "censuses"
        constraints = [models.UniqueConstraint("width", "height", name="one_census_per_size")]

    def __str__(self) -> str:
        return f"Census of {self.width}×{self.height}"

    @property
    def boards(self) -> int:
        return 1 << self.width * self.height

    @property
    def solvable(self) -> int:
        return sum(self.by_par)

    @property
    def one_in(self) -> int:
        """One board in this many can be solved. It is always a power of two."""
        return self.boards // self.solvable

    @property
    def highest_par(self) -> int:
        return len(self.by_par) - 1

    @property
    def commonest_par(self) -> int:
        return int(self.by_par.index(max(self.by_par)))
