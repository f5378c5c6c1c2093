from tests.access.people import ANYONE

ROUTES = {
    ANYONE: "train train_board api:training api:training_next",
}
