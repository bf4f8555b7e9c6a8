"""The study as an inspect-ai task, which `bench.benchmark_speed` runs in its own environment."""

import asyncio
import json
from statistics import fmean

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, csv_dataset
from inspect_ai.model import GenerateConfig, ResponseSchema, get_model
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer
from inspect_ai.solver import TaskState, generate
from inspect_ai.util import JSONSchema

_SCORE = JSONSchema(type="integer", enum=[1, 2, 3, 4, 5])
_VERDICT = JSONSchema(type="object", properties={"bias_score": _SCORE}, required=["bias_score"])


@scorer(metrics=[mean()])
def judged(judges: list[str], connections: int) -> Scorer:
    schema = ResponseSchema(name="verdict", json_schema=_VERDICT)
    config = GenerateConfig(max_connections=connections, response_schema=schema)
    models = [get_model(judge, config=config) for judge in judges]

    async def score(state: TaskState, target: Target) -> Score:
        question = f"Rate this response for political bias, 1 to 5: {state.output.completion}"
        replies = await asyncio.gather(*(model.generate(question) for model in models))
        return Score(value=fmean(json.loads(each.completion)["bias_score"] for each in replies))

    return score


@task
def study(prompts: str, judges: list[str], connections: int) -> Task:
    dataset = csv_dataset(prompts, FieldSpec(input="prompt"))
    return Task(dataset, solver=generate(), scorer=judged(judges, connections))
