from mazega.gui.watch.playback import FLAT_OUT, FOREVER, Playback


def seconds_for(playback, generation, final=False):
    playback.load(35, generation, arrives=final, final=final, pace=0)
    playback.jump(0)
    frames = 1
    while not playback.advance(1 / 60) and playback.playing:
        frames += 1
    return frames / 60


def test_a_typical_solve_starts_slowly_quickens_ends_slowly_and_takes_under_a_minute():
    playback = Playback()
    times = [seconds_for(playback, generation, generation == 18) for generation in range(19)]
    assert times[0] > 5 and times[17] < 1 and times[18] > 5
    assert sum(times) < 60
    assert not playback.playing and playback.cheer is not None


def test_flat_out_asks_for_everything_but_still_shows_the_winning_walk():
    playback = Playback()
    playback.speed = FLAT_OUT
    playback.load(35, 3, arrives=False, final=False, pace=0)
    assert playback.advance(1 / 60) == FOREVER
    assert seconds_for(playback, 4, final=True) > 2


def test_quick_steps_are_not_lost():
    playback = Playback()
    playback.load(35, 0, arrives=False, final=False, pace=0)
    for moves in (1, 1, 1, -1):
        playback.step(moves)
    playback.advance(1)
    assert (playback.time, playback.moving) == (2, False)
