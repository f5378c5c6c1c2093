from puzzles.core.pauses import RetryPause


def test_a_pause_lasts_from_a_failure_until_its_time_is_up():
    long, over = RetryPause(3600), RetryPause(0)
    assert not long.is_on
    long.begin()
    over.begin()
    assert (long.is_on, over.is_on) == (True, False)
