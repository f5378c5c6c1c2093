from tests.access.people import ACCOUNTS, ANYONE, CURATORS, PLAYER

ROUTES = {
    ANYONE: "send_board",
    ACCOUNTS: "POST:send_board sent_boards api:submissions",
    PLAYER: "withdraw_board api:submission",
    CURATORS: "admin:puzzles_submission admin:puzzles_submission_reveal",
}
