from puzzles.submissions import deciding, sending
from solver import Board


def add(player, now):
    submission = sending.send(player, Board.parse("bbwwww/bwwwww/wwwwww"), "Étoile", now)
    deciding.decline(submission, "One press is too few.", now)
