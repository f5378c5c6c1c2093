from tests.access.people import ANYONE

ROUTES = {
    ANYONE: """
        leaderboards leaderboard_day standings_week standings_month standings_all standings_streaks
        profile my_profile api:leaderboard api:standings_week api:standings_month api:standings_all
        api:standings_streaks api:me api:my_history api:profile api:history
    """,
}
