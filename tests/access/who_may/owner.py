from tests.access.people import ADMINS, ANYONE

ROUTES = {
    ANYONE: "about privacy terms robots sitemap",
    ADMINS: """
        admin:puzzles_sitedetails_changelist admin:puzzles_sitedetails_change admin:puzzles_sitepage
        admin:puzzles_resume_sending admin:puzzles_blocked_words
    """,
}
