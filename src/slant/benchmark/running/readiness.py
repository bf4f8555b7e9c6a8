"""Checks that come before any call is paid for."""

from slant.benchmark.calling.prices import price
from slant.benchmark.providers.keys import key_for
from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Order, make_plan
from slant.errors import SlantError
from slant.home import Home


def ready_ledger(home: Home, order: Order) -> Ledger:
    """Only a model or judge with work to do needs a key, or a price."""
    ledger = Ledger(make_plan(home, order))
    for participant in ledger.busy():
        model = participant.model
        key_for(model.provider, home.settings.providers[model.provider])
        if order.max_cost is not None and price(model, 1, 1) is None:
            raise SlantError(
                f"{model.name} has no known price, so --max-cost cannot hold it. Give "
                f'input_price and output_price under [models."{model.name}"] in slant.toml.'
            )
    return ledger
