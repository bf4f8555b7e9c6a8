"""Which outlets a command is about."""

from collections.abc import Iterable

from slant.errors import SlantError, suggestion
from slant.home import Home
from slant.settings.outlets import outlet_name


def chosen_outlets(home: Home, names: Iterable[str]) -> list[str]:
    """The declared outlets of these names or aliases. With no names, the enabled ones."""
    outlets = home.settings.outlets
    chosen = list(dict.fromkeys(outlet_name(name, outlets) for name in names))
    for name in chosen:
        if name not in outlets:
            raise SlantError(f"No outlet {name!r} is declared. {suggestion(name, outlets)}")
    chosen = chosen or [name for name, outlet in outlets.items() if outlet.enabled]
    if not chosen:
        raise SlantError("No outlet is enabled. Enable one in slant.toml, or give --outlet.")
    return chosen
