"""Reads a Prefect server's records over HTTP, as its UI does."""

from base64 import b64encode
from dataclasses import dataclass
from uuid import uuid4

import httpx2


@dataclass(frozen=True)
class PrefectApi:
    url: str
    password: str | None = None

    def post(self, path, **body):
        with httpx2.Client(base_url=self.url, trust_env=False, timeout=60) as client:
            if self.password:
                encoded = b64encode(self.password.encode()).decode()
                client.headers["Authorization"] = f"Basic {encoded}"
            me = uuid4().hex
            token = client.get("/csrf-token", params={"client": me}).json()["token"]
            headers = {"Prefect-Csrf-Token": token, "Prefect-Csrf-Client": me}
            return client.post(path, json=body, headers=headers).raise_for_status().json()

    def flow_runs(self, name_like=""):
        """Newest first."""
        named = {"name": {"like_": name_like}} if name_like else {}
        return self.post("/flow_runs/filter", flow_runs=named, sort="EXPECTED_START_TIME_DESC")

    def task_runs(self, flow_run):
        """These arrive up to a second after the flow ends."""
        return self.post("/task_runs/filter", flow_runs={"id": {"any_": [flow_run["id"]]}})

    def artifacts(self, flow_run):
        return self.post("/artifacts/filter", flow_runs={"id": {"any_": [flow_run["id"]]}})
