from tests.access.people import ACCOUNTS, ANYONE, PLAYER

ROUTES = {
    ANYONE: "api:race api:race_join api:race_leave api:race_results",
    ACCOUNTS: "api:races",
    PLAYER: """race_run challenge_attempt
        api:race_start api:race_end api:race_lock api:race_remove api:race_rematch
        api:race_readmit""",
}
