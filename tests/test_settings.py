import pytest

from slant.errors import SlantError


def test_a_users_file_overrides_only_what_it_names(home, slant):
    slant.configure("\ufeff[serve]\nport = 4300\n")
    assert (home.settings.serve.port, home.settings.serve.host) == (4300, "127.0.0.1")


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[serve]\ncorn = "0 1 * * *"', "serve: unknown key 'corn'. Did you mean 'cron'"),
        ('time_zone = "UTC"', "Did you mean 'timezone'"),
        ('timezone = "Mars/Olympus"', "timezone: invalid timezone"),
        ("[serve]\nport = 70000", "serve.port"),
        ("[serve", "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(home, slant, toml, message):
    slant.configure(toml)
    with pytest.raises(SlantError, match=f"slant.toml.*{message}"):
        _ = home.settings
