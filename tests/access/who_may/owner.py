from tests.access.people import ACCOUNTS, ADMINS, ANYONE

ROUTES = {
    ANYONE: "about privacy terms robots sitemap",
    # Anyone else is sent to sign up.
    ACCOUNTS: "site_invitation",
    ADMINS: """
        admin:puzzles_sitedetails_changelist admin:puzzles_sitedetails_change admin:puzzles_sitepage
        admin:puzzles_new_invitation
        admin:puzzles_resume_sending admin:puzzles_blocked_words
    """,
}
