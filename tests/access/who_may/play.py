from tests.access.people import ANYONE, PLAYER

ROUTES = {
    ANYONE: """
        today daily archive practice api:today api:daily api:first_attempt api:replay_attempt
        api:practice
    """,
    # Only `player` has ended today's attempt, so only they may watch another solve of it.
    PLAYER: """
        attempt attempt_result play_again watch watch_result api:attempt api:presses api:hint
        api:sure_method api:preview api:give_up api:review api:watch
    """,
}
