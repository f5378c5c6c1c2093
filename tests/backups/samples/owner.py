from puzzles.models.site import SiteDetails, SitePage


def add(player, now):
    SiteDetails.objects.create(
        name="Café Flip", announcement="Back on Monday.", announced_until=now.date()
    )
    SitePage.objects.create(slug="about", text="# Hello\n\nA *small* site.\n")
