from tests.access.people import ANYONE

ROUTES = {ANYONE: "races race race_qr race_csv race_boards race_board"}
