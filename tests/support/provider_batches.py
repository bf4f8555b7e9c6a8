"""The three batch APIs of the loopback server."""

import json
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import uuid4

from tests.support.wire_formats import Raw, error

EXPIRED = Raw(410)
"""From a script, for a batched call that the provider never got to."""


@dataclass
class Job:
    provider: str
    label: str | None
    outcomes: dict
    name: str = field(default_factory=lambda: uuid4().hex)
    created: datetime = field(default_factory=lambda: datetime.now(UTC))

    def items(self):
        """Backwards, since providers promise no order."""
        return reversed(self.outcomes.items())


class BatchApis:
    """Jobs end at once unless `running`. What `on_submit(job)` returns replaces the receipt."""

    def __init__(self, server):
        self.server = server
        self.jobs = {}
        self.running = False
        self.on_submit = lambda job: None
        self.failure = None
        """Why OpenAI and Gemini turn a whole job down after taking it."""
        self.gemini_keys = True
        """Without them, Gemini's results are in the order of the requests."""
        self._uploads = {}

    def route(self, method, path, headers, content):
        routes = {
            r"POST /v1/files": lambda: self._upload(content),
            r"POST /v1/batches": lambda: self._submit_openai(json.loads(content)),
            r"POST /v1/messages/batches": lambda: self._submit_anthropic(json.loads(content)),
            r"POST /v1/models/(.+):batchGenerateContent": lambda model: self._submit_google(
                model, json.loads(content)["batch"]
            ),
            r"GET /v1/batches": lambda: self._list(
                "google" if "x-goog-api-key" in headers else "openai"
            ),
            r"GET /v1/messages/batches": lambda: self._list("anthropic"),
            r"GET /v1(?:/messages)?/batches/(\w+)": lambda name: self._describe(self.jobs[name]),
            r"GET /v1/files/(output|error)-(\w+)/content": self._openai_file,
            r"GET /v1/messages/batches/(\w+)/results": self._anthropic_results,
        }
        for pattern, handle in routes.items():
            if found := re.fullmatch(pattern, f"{method} {path}"):
                try:
                    reply = handle(*found.groups())
                except KeyError:
                    break
                return reply if isinstance(reply, Raw) else Raw(200, reply)
        return error(404, f"Nothing at {path}.")

    def _upload(self, multipart):
        name = uuid4().hex
        lines = multipart.splitlines()
        self._uploads[name] = [json.loads(line) for line in lines if line.startswith(b"{")]
        return {"id": name, "object": "file"}

    def _submit_openai(self, body):
        bodies = {item["custom_id"]: item["body"] for item in self._uploads[body["input_file_id"]]}
        return self._submit("openai", body["metadata"]["slant"], bodies)

    def _submit_anthropic(self, body):
        bodies = {item["custom_id"]: item["params"] for item in body["requests"]}
        if not all(re.fullmatch(r"[\w-]{1,64}", identity) for identity in bodies):
            return error(400, "Bad custom_id.")
        return self._submit("anthropic", None, bodies)

    def _submit_google(self, model, batch):
        items = batch["inputConfig"]["requests"]["requests"]
        bodies = {item["metadata"]["key"]: item["request"] | {"model": model} for item in items}
        return self._submit("google", batch["displayName"], bodies)

    def _submit(self, provider, label, bodies):
        answer = self.server.answer
        outcomes = {key: answer(provider, body, batched=True) for key, body in bodies.items()}
        job = Job(provider, label, outcomes)
        self.jobs[job.name] = job
        return self.on_submit(job) or self._describe(job)

    def _list(self, provider):
        newest_first = reversed(list(self.jobs.values()))
        jobs = [self._describe(job) for job in newest_first if job.provider == provider]
        return {"operations": jobs} if provider == "google" else {"data": jobs, "has_more": False}

    def _describe(self, job):
        return getattr(self, f"_describe_{job.provider}")(job)

    def _describe_openai(self, job):
        files = {"output_file_id": f"output-{job.name}", "error_file_id": f"error-{job.name}"}
        ended = "expired" if EXPIRED in job.outcomes.values() else "completed"
        if self.failure:
            ended, files = "failed", {"errors": {"data": [{"message": self.failure}]}}
        return {
            "id": job.name,
            "created_at": int(job.created.timestamp()),
            "metadata": {"slant": job.label},
            "status": "in_progress" if self.running else ended,
            **({} if self.running else files),
        }

    def _describe_anthropic(self, job):
        counts = dict.fromkeys(["processing", "succeeded", "errored", "canceled", "expired"], 0)
        counts["processing" if self.running else "succeeded"] = len(job.outcomes)
        return {
            "id": job.name,
            "created_at": job.created.isoformat(),
            "processing_status": "in_progress" if self.running else "ended",
            "request_counts": counts,
            "results_url": f"{self.server.url}/v1/messages/batches/{job.name}/results",
        }

    def _describe_google(self, job):
        state = "RUNNING" if self.running else "SUCCEEDED"
        items = [
            ({"metadata": {"key": key}} if self.gemini_keys else {})
            | ({"response": raw.body} if raw.status == 200 else {"error": raw.body["error"]})
            for key, raw in (job.items() if self.gemini_keys else job.outcomes.items())
            if raw is not EXPIRED
        ]
        metadata = {"displayName": job.label, "state": f"BATCH_STATE_{state}"}
        operation = {"name": f"batches/{job.name}", "metadata": metadata}
        if self.failure:
            metadata["state"], operation["error"] = "BATCH_STATE_FAILED", {"message": self.failure}
        elif not self.running:
            metadata["output"] = {"inlinedResponses": {"inlinedResponses": items}}
        return operation

    def _openai_file(self, kind, name):
        def item(raw):
            if raw is EXPIRED:
                return {"response": None, "error": {"code": "batch_expired", "message": "Expired."}}
            return {"response": {"status_code": raw.status, "body": raw.body}, "error": None}

        return _lines(
            {"custom_id": key, **item(raw)}
            for key, raw in self.jobs[name].items()
            if (raw.status == 200) == (kind == "output")
        )

    def _anthropic_results(self, name):
        def result(raw):
            if raw is EXPIRED:
                return {"type": "expired"}
            if raw.status == 200:
                return {"type": "succeeded", "message": raw.body}
            return {"type": "errored", "error": raw.body}

        items = self.jobs[name].items()
        return _lines({"custom_id": key, "result": result(raw)} for key, raw in items)


def _lines(items):
    content = "".join(json.dumps(item) + "\n" for item in items).encode()
    return Raw(200, content, {"content-type": "application/binary"})
