from types import SimpleNamespace

from birdtable.drivers import TICKS
from birdtable.drivers.controls import QUIET_MS, Backlight


def test_it_dims_when_the_table_is_quiet_and_wakes_to_its_setting():
    pwm = SimpleNamespace()
    light, start = Backlight(pwm), TICKS - 1000
    light.set_level(60)

    def at(ms):
        light.tick((start + ms) & TICKS)
        return round(pwm.duty_cycle * 100 / 0xFFFF)

    assert [at(0), at(QUIET_MS - 1), at(QUIET_MS), at(TICKS + 5)] == [60, 60, 15, 15]
    light.wake(start + 10)
    assert [at(QUIET_MS), at(QUIET_MS + 10)] == [60, 15]
    light.set_level(0)
    assert pwm.duty_cycle > 0
