"""What calls cost, in US dollars."""

import json

from genai_prices import Usage, calc_price
from genai_prices.data_snapshot import get_snapshot

from slant.benchmark.calling.model import Model
from slant.benchmark.providers.exchange import Request

# Providers add tokens of their own around the messages and for a schema.
_FRAMING_TOKENS = 500


def load_price_list() -> None:
    """Or the first price would, while replies wait."""
    get_snapshot()


def price(model: Model, input_tokens: int, output_tokens: int, batch: bool = False) -> float | None:
    """None if neither the settings nor the bundled price list know the model."""
    options = model.options
    if options.input_price is not None and options.output_price is not None:
        full = (input_tokens * options.input_price + output_tokens * options.output_price) / 1e6
        return full / 2 if batch else full
    usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens)
    context = {"processing": "batch"} if batch else None
    try:
        if model.server:
            found = calc_price(usage, model.id, provider_api_url=model.server)
        else:
            found = calc_price(usage, model.id, provider_id=model.provider, price_context=context)
    except LookupError:
        return None
    return float(found.total_price)


def input_text(request: Request) -> str:
    return request.system + request.prompt + (json.dumps(request.schema) if request.schema else "")


def most_input_tokens(request: Request) -> int:
    """No token is shorter than a byte."""
    return len(input_text(request).encode()) + _FRAMING_TOKENS


def highest_price(model: Model, request: Request, batch: bool = False) -> float | None:
    return price(model, most_input_tokens(request), request.parameters.max_tokens, batch)
