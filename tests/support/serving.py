"""A running `slant serve`."""

import re
from contextlib import contextmanager

from tests.support.commands import eventually, stop
from tests.support.prefect_api import PrefectApi


class Serving:
    def __init__(self, slant):
        self._slant = slant
        self.log = slant.home / "serve.log"
        with self.log.open("w") as log:
            self.process = slant.start("serve", "--port", 0, stdout=log, stderr=log)

    def wait_until_ready(self):
        def address():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(r"Serving at (\S+)\. ", self.log.read_text())

        self.url = eventually(address)[1]
        api_url = self._slant.env.get("PREFECT_API_URL", f"{self.url}/api")
        self.api = PrefectApi(api_url, self._slant.env.get("SLANT_PASSWORD"))

    def runs(self, name, state):
        return [run for run in self.api.flow_runs(name) if run["state_name"] == state]

    def deployment(self, flow):
        [found] = self.api.post("/deployments/filter", flows={"name": {"any_": [flow]}})
        return found

    def stop(self, how):
        status = stop(self.process, how)
        assert "Traceback" not in self.log.read_text()
        return status


@contextmanager
def serving(slant):
    served = Serving(slant)
    try:
        served.wait_until_ready()
        yield served
    finally:
        served.process.terminate()
        served.process.wait(30)


def serve_settings(site, cron, more=""):
    toml = site.toml("gazette").replace("[archive]", "[archive]\nrecent_days = 0")
    return f'{toml}[serve]\ncron = "{cron}"\n{more}'
