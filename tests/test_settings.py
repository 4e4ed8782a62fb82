from dataclasses import dataclass

import pytest

from mlviz.errors import InputError
from mlviz.settings import BaseSettings, choice, flag, number, several, whole

FRUIT = {"fig": "Fig", "plum": "Plum"}


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    low: int = whole(1, 1, 50, "Low")
    high: int = whole(5, 1, 50, "High")
    share: float = number(0.5, 0, 1, "Share")
    fruit: str = choice("fig", FRUIT, "Fruit", resets=("share",))
    basket: tuple = several(("fig",), FRUIT, "Basket")
    ripe: bool = flag(False, "Ripe", view_only=True)

    def check(self):
        if self.low > self.high:
            raise InputError("low must not pass high.")


def test_a_link_holds_only_what_changed_and_gives_it_back():
    settings = Settings(share=0.1 + 0.2, basket=["plum", "fig"], ripe=True)
    assert settings.link() == {"share": "0.30000000000000004", "basket": "plum,fig", "ripe": "true"}
    assert Settings(**settings.link()) == settings


@pytest.mark.parametrize("value", ["0", "51", "2.5", "nan", "two", "", None])
def test_a_refusal_names_the_range(value):
    with pytest.raises(InputError, match="low must be a whole number from 1 to 50"):
        Settings(low=value)


def test_salvage_keeps_every_value_that_can_be_used():
    settings, complaints = Settings().salvage({"low": "9", "high": "20", "share": "2", "hue": "1"})
    assert settings == Settings(low=9, high=20)
    assert [complaint[:20] for complaint in complaints] == [
        "There is no setting ",
        "share must be a numb",
    ]


def test_a_change_resets_what_it_outdates_and_nothing_else():
    settings = Settings(share=0.9, low=2)
    assert settings.after({"fruit": "fig"}) == settings
    assert settings.after({"fruit": "plum"}) == Settings(low=2, fruit="plum")


def test_a_setting_outlasts_only_the_changes_that_it_names():
    @dataclass(frozen=True, kw_only=True)
    class Tasting(Settings):
        tasted: bool = flag(False, "Tasted", outlasts=("ripe",))

    tasted = Tasting().after({"tasted": True})
    assert tasted.after({"ripe": True}).tasted
    assert tasted.after({"low": tasted.low}).tasted
    assert tasted.after({"low": 2, "tasted": True}).tasted
    assert not tasted.after({"low": 2}).tasted
    assert not tasted.after({"seed": 2, "ripe": True}).tasted


def test_view_only_settings_stay_out_of_the_cache_key():
    assert Settings(ripe=True, low=2).for_run() == Settings(low=2)
